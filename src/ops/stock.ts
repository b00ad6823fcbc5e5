import * as tf from '@tensorflow/tfjs';

/** A batch padded to one length, as stock operations need it. */
export interface PaddedSequences {
  /** [N, M, T, D] */
  values: tf.Tensor4D;
  lengths: number[];
}

/** [N, width]: 1 at each sentence's first `lengths[n]` positions. */
export function maskOf(lengths: readonly number[], width: number): tf.Tensor2D {
  const mask = new Float32Array(lengths.length * width);
  for (const [sentence, length] of lengths.entries())
    mask.fill(1, sentence * width, sentence * width + Math.min(length, width));
  return tf.tensor2d(mask, [lengths.length, width]);
}

/** The values of x at the flat indices that `choose` gives. Top-k has no gradient, so the choice is hidden from the tape. */
export function takeChosen(x: tf.Tensor, choose: (x: tf.Tensor) => tf.Tensor): tf.Tensor {
  return tf.customGrad((input, save) => {
    const indices = choose(input as tf.Tensor);
    (save as tf.GradSaveFunc)([indices]);
    return {
      value: tf.gather(x.flatten(), indices.flatten()).reshape(indices.shape),
      gradFunc: (dy, [chosen]) => tf.scatterND(chosen.reshape([-1, 1]), dy.flatten(), [x.size]).reshape(x.shape),
    };
  })(x);
}

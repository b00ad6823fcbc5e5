import * as tf from '@tensorflow/tfjs';
import type { PaddedSequences } from '../stock';

/** One batched matrix product, with a batch for each pair of rows. x must be zero beyond each sentence. */
export function convolveAndFold(
  { values, lengths }: PaddedSequences,
  filter: tf.Tensor,
  bias: tf.Tensor,
): PaddedSequences {
  const [sentences, mapsIn, positions, rows] = values.shape;
  const [maps, , , width] = filter.shape;
  const [folded, wide] = [rows / 2, positions + width - 1];
  const bordered = values
    .reshape([sentences, mapsIn, positions, folded, 2])
    .transpose([3, 0, 2, 1, 4])
    .reshape([folded * sentences, positions, 2 * mapsIn])
    .pad([
      [0, 0],
      [width - 1, width - 1],
      [0, 0],
    ]);
  const shifts = Array.from({ length: width }, (_, w) => bordered.slice([0, w, 0], [-1, wide, -1]));
  const windows = tf.concat(shifts, 2).reshape([folded, sentences * wide, -1]);
  const weights = filter
    .reshape([maps, mapsIn, folded, 2, width])
    .transpose([2, 4, 1, 3, 0])
    .reshape([folded, -1, maps]);
  const sums = tf.matMul(windows, weights.div(2)).reshape([folded, sentences, wide, maps]).transpose([1, 3, 2, 0]);
  return {
    values: tf.tanh(sums.add<tf.Tensor4D>(bias.expandDims(1))),
    lengths: lengths.map((length) => length + width - 1),
  };
}

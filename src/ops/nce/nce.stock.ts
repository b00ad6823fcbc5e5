import * as tf from '@tensorflow/tfjs';
import { maskOf } from '../stock';
import { TARGET_EXTRAS } from './nce';

/** sentence [N, D], history [N, T, D], truth [N, T, D + extras], noise [N, K, D + extras]. */
export function contrastWithNoise(
  sentence: tf.Tensor,
  history: tf.Tensor,
  truth: tf.Tensor,
  noise: tf.Tensor,
  lengths: number[],
): tf.Scalar {
  const [sentences, positions] = history.shape;
  // Two ones after the prediction add a target's bias and its noise correction.
  const extras = tf.tensor3d([1, 1, 0, 0], [1, 1, TARGET_EXTRAS]).tile([sentences, positions, 1]);
  const predicted = tf.concat([tf.tanh(history.add(sentence.expandDims(1))), extras], 2);
  const falseLoss = tf.softplus(tf.matMul(predicted, noise, false, true)).sum(2);
  const perWord = tf.softplus(predicted.mul(truth).sum(2).neg()).add(falseLoss);
  return perWord
    .mul(maskOf(lengths, positions))
    .sum()
    .div(lengths.reduce((sum, length) => sum + length, 0));
}

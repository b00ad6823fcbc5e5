import * as tf from '@tensorflow/tfjs';
import { logisticLoss } from '../logistic-loss/logistic-loss.stock';

/** The loss, from the features of each pair as given and swapped: [2, B, size]. */
export function classifyPairs(
  features: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor,
  labels: tf.Tensor,
  centre: boolean,
): tf.Scalar {
  const rows = features.reshape([-1, weight.size]);
  const logits = tf
    .matMul(centre ? rows.sub(rows.mean(0)) : rows, weight, false, true)
    .add(bias)
    .reshape([2, -1]);
  return logisticLoss(logits, labels);
}

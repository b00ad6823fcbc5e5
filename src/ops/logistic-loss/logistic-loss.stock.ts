import * as tf from '@tensorflow/tfjs';

export function logisticLoss(logits: tf.Tensor, labels: tf.Tensor): tf.Scalar {
  return tf.softplus(logits).sub(logits.mul(labels)).mean();
}

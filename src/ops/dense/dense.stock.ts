import * as tf from '@tensorflow/tfjs';

export function dense(x: tf.Tensor, weight: tf.Tensor, bias?: tf.Tensor): tf.Tensor {
  return tf.fused.matMul({ a: x, b: weight, transposeB: true, bias });
}

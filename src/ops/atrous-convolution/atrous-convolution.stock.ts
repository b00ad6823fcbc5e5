import * as tf from '@tensorflow/tfjs';
import { maxOverTime } from '../max-over-time/max-over-time.stock';
import { type AtrousShape, reachBefore } from './atrous-convolution';

/** [N, T, D] to [N, T/2, filters]. A dilated `conv1d` has no gradient, so the taps are laid side by side. */
export function atrousConvolution(x: tf.Tensor, shape: AtrousShape, weight: tf.Tensor, bias: tf.Tensor): tf.Tensor {
  const { filters, width, dilation } = shape;
  const [sentences, positions, dimensions] = x.shape;
  const before = reachBefore(shape);
  const bordered = x.pad([
    [0, 0],
    [before, (width - 1) * dilation - before],
    [0, 0],
  ]);
  const shifts = Array.from({ length: width }, (_, w) => bordered.slice([0, w * dilation, 0], x.shape));
  const windows = tf.concat(shifts, 2).reshape([-1, width * dimensions]);
  const sums = tf.fused.matMul({
    a: windows,
    b: weight.transpose([2, 1, 0]).reshape([-1, filters]),
    bias,
    activation: 'relu',
  });
  return maxOverTime(sums.reshape([-1, 2, filters])).reshape([sentences, positions / 2, filters]);
}

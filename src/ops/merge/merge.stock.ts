import * as tf from '@tensorflow/tfjs';
import type { Merging } from './merge';

export function merge(a: tf.Tensor, b: tf.Tensor, how: Merging): tf.Tensor {
  return how === 'multiply' ? a.mul(b) : tf.concat([a, b], 1);
}

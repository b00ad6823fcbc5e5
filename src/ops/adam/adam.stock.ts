import type * as tf from '@tensorflow/tfjs';
import { corrections } from './adam';

export interface AdamWeight {
  values: tf.Variable;
  means: tf.Variable;
  squares: tf.Variable;
}

export function adam({ values, means, squares }: AdamWeight, gradient: tf.Tensor, rate: number, step: number): void {
  const [corrected, correction] = corrections(rate, step);
  means.assign(means.mul(0.9).add(gradient.mul(0.1)));
  squares.assign(squares.mul(0.999).add(gradient.square().mul(0.001)));
  values.assign(values.sub(means.mul(corrected).div(squares.sqrt().mul(correction).add(1e-8))));
}

import * as tf from '@tensorflow/tfjs';
import type { Tensors } from '../../base/tensor';
import { type StockWeight, stockWeight } from '../../ops/adagrad/adagrad.stock';
import type { Workload } from './workload';

export function stockWeights(tensors: Tensors, accumulator: number): Record<string, StockWeight> {
  const entries = Object.entries(tensors).map(([name, { shape, values }]) => [
    name,
    stockWeight(shape, values, accumulator),
  ]);
  return Object.fromEntries(entries);
}

export function currentValues(weights: Record<string, StockWeight>): Record<string, tf.Tensor> {
  return Object.fromEntries(Object.entries(weights).map(([name, { values }]) => [name, values]));
}

export function namedGradients(
  inputs: Record<string, tf.Tensor>,
  lossOf: (inputs: Record<string, tf.Tensor>) => tf.Scalar,
): { loss: tf.Tensor; gradients: Record<string, tf.Tensor> } {
  const named = (tensors: tf.Tensor[]) =>
    Object.fromEntries(Object.keys(inputs).map((name, index) => [name, tensors[index]]));
  const { value, grads } = tf.valueAndGrads((...tensors) => lossOf(named(tensors)))(Object.values(inputs));
  return { loss: value, gradients: named(grads) };
}

/** `step` updates `variables` and gives its loss, which stays on the device until it is taken. */
export function stockWorkload<Batch>(batches: Batch[], variables: object, step: (batch: Batch) => tf.Tensor): Workload {
  const total = tf.tidy(() => tf.variable(tf.scalar(0)));
  return {
    step: (index) => tf.tidy(() => total.assign(total.add(step(batches[index % batches.length])))),
    async takeLoss() {
      const [loss] = await total.data();
      tf.tidy(() => total.assign(tf.scalar(0)));
      return loss;
    },
    dispose: () => tf.dispose([total, variables as tf.TensorContainer]),
  };
}

import * as tf from '@tensorflow/tfjs';

export interface StockWeight {
  values: tf.Variable;
  squares: tf.Variable;
}

/** The values are copied, because on the CPU `tensorScatterUpdate` writes into its input. */
export function stockWeight(shape: number[], values: Float32Array, accumulator: number): StockWeight {
  return tf.tidy(() => ({
    values: tf.variable(tf.tensor(values.slice(), shape)),
    squares: tf.variable(tf.fill(shape, accumulator)),
  }));
}

function updated(values: tf.Tensor, squares: tf.Tensor, slope: tf.Tensor, rate: number): [tf.Tensor, tf.Tensor] {
  const sum = squares.add(slope.square());
  return [values.sub(slope.mul(rate).div(sum.sqrt().add(1e-10))), sum];
}

export function adagrad({ values, squares }: StockWeight, gradient: tf.Tensor, rate: number, decay: number): void {
  const [newValues, newSquares] = updated(values, squares, decay ? gradient.add(values.mul(decay)) : gradient, rate);
  values.assign(newValues);
  squares.assign(newSquares);
}

/** `gradient` has a row for each of the `distinct` ids, of which the first is the padding. */
export function sparseAdagrad(
  { values, squares }: StockWeight,
  distinct: tf.Tensor1D,
  gradient: tf.Tensor,
  rate: number,
): void {
  const ids = distinct.slice(1);
  const [newValues, newSquares] = updated(tf.gather(values, ids), tf.gather(squares, ids), gradient.slice(1), rate);
  values.assign(tf.tensorScatterUpdate(values, ids.expandDims(1), newValues));
  squares.assign(tf.tensorScatterUpdate(squares, ids.expandDims(1), newSquares));
}

import * as tf from '@tensorflow/tfjs';
import { type PaddedSequences, takeChosen } from '../stock';
import { poolsOf } from './interaction';

/** [B, grid², side²]: the cells of each pool in a [T, T] matrix, column by column, the last repeated to fill. */
function poolCells(lengths: number[], positions: number, grid: number): tf.Tensor {
  const side = Math.ceil(Math.max(...lengths) / grid);
  const pairs = lengths.length / 2;
  const cells = new Int32Array(pairs * grid * grid * side * side);
  let at = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const columnPools = poolsOf(lengths[pairs + pair], grid);
    for (const [top, bottom] of poolsOf(lengths[pair], grid)) {
      for (const [left, right] of columnPools) {
        for (let j = left; j < left + side; j++) {
          for (let i = top; i < top + side; i++)
            cells[at++] = Math.min(i, bottom - 1) * positions + Math.min(j, right - 1);
        }
      }
    }
  }
  return tf.tensor(cells, [pairs, grid * grid, side * side]);
}

/** [B, M, grid, grid], from a batch that holds all first sentences and then all second ones. */
export function interact({ values, lengths }: PaddedSequences, grid: number, beta: number): tf.Tensor {
  const [, maps, positions] = values.shape;
  const pairs = lengths.length / 2;
  const [a, b] = tf.split(values, 2);
  const [aNorms, bNorms] = tf.split(values.square().sum(-1), 2);
  const distances = aNorms
    .expandDims(3)
    .add(bNorms.expandDims(2))
    .sub(tf.matMul(a, b, false, true).mul(2));
  const nearest = takeChosen(distances, (x) => {
    const cells = poolCells(lengths, positions, grid);
    // Indices travel as floats, because on WebGPU the shader that transposes integers does not compile.
    const swapAxes = (indices: tf.Tensor): tf.Tensor =>
      indices.mul(tf.scalar(1, 'float32')).transpose([0, 2, 1]).cast('int32');
    const winners = swapAxes(tf.gather(x.reshape([pairs, maps, -1]), cells, 2, 1).argMin(3));
    const matrices = tf.range(0, x.size, positions * positions, 'int32').reshape([pairs, maps, 1]);
    return swapAxes(tf.gather(cells, winners, 2, 2)).add(matrices);
  });
  return tf.exp(nearest.div(-2 * beta)).reshape([pairs, maps, grid, grid]);
}

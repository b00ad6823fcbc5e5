import { cholesky, solveLower, solveUpper } from './cholesky';
import type { Design } from './design';

/** p(1 − p) of a typical pair. */
const CURVATURE = 0.15;
/** Stands in for the mean square of every other column. Their own would spread out what the penalty keeps together. */
const WEAK_SQUARE = 0.02;
const MAX_BLOCK_ROWS = 4096;

/** The lower triangle of the mean of x xᵀ over the strong columns, from evenly spread rows. */
function leadingBlock({ dense, denseColumns, strongColumns }: Design, pairs: number): Float64Array[] {
  const block = Array.from({ length: strongColumns }, (_, i) => new Float64Array(i + 1));
  const stride = Math.ceil(pairs / MAX_BLOCK_ROWS);
  const share = 1 / Math.ceil(pairs / stride);
  for (let row = 0; row < pairs; row += stride) {
    const at = row * denseColumns;
    for (const [i, sums] of block.entries()) {
      const value = dense[at + i] * share;
      for (let j = 0; j <= i; j++) sums[j] += value * dense[at + j];
    }
  }
  return block;
}

export type Preconditioner = (rows: number, penalty: number) => (vector: Float64Array) => Float64Array;

/**
 * A rough inverse Hessian of the logistic loss: full over the strong columns and constant elsewhere.
 * Overlap measures are nearly collinear, and without this they cost L-BFGS most of its iterations.
 */
export function preconditionerOf(design: Design, pairs: number): Preconditioner {
  const leading = leadingBlock(design, pairs);
  return (rows, penalty) => {
    const lower = leading.map((row, i) => row.map((value, j) => CURVATURE * rows * value + (i === j ? penalty : 0)));
    cholesky(lower);
    return (vector) => {
      const result = vector.slice();
      solveLower(lower, result);
      solveUpper(lower, result);
      const weak = 1 / (CURVATURE * rows * WEAK_SQUARE + penalty);
      for (let i = lower.length; i < design.columns; i++) result[i] *= weak;
      result[design.columns] /= CURVATURE * rows;
      return result;
    };
  };
}

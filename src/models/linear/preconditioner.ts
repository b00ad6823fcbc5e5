import type { Design } from './design';

/** p(1 − p) of a typical pair. */
const CURVATURE = 0.15;
const MAX_BLOCK = 128;
const MAX_BLOCK_ROWS = 4096;

/** Turns the lower triangle of a positive definite matrix into L, where L Lᵀ is the matrix. */
function cholesky(matrix: Float64Array[]): void {
  for (const [i, row] of matrix.entries()) {
    for (let j = 0; j <= i; j++) {
      let rest = row[j];
      for (let k = 0; k < j; k++) rest -= row[k] * matrix[j][k];
      row[j] = i === j ? Math.sqrt(rest) : rest / matrix[j][j];
    }
  }
}

/** Solves L Lᵀ x = b in the leading entries of `vector`. */
function solve(lower: Float64Array[], vector: Float64Array): void {
  for (const [i, row] of lower.entries()) {
    for (let k = 0; k < i; k++) vector[i] -= row[k] * vector[k];
    vector[i] /= row[i];
  }
  for (let i = lower.length - 1; i >= 0; i--) {
    vector[i] /= lower[i][i];
    for (let k = 0; k < i; k++) vector[k] -= lower[i][k] * vector[i];
  }
}

/** The lower triangle of the mean of x xᵀ over the leading dense columns, from evenly spread rows. */
function leadingBlock({ dense, denseColumns }: Design, pairs: number): Float64Array[] {
  const block = Array.from({ length: Math.min(denseColumns, MAX_BLOCK) }, (_, i) => new Float64Array(i + 1));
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

/** The mean square of every column, and of the bias's column of ones. */
function meanSquares({ blocks, columns }: Design): Float64Array {
  const squares = new Float64Array(columns + 1).fill(1);
  for (const { start, means, factors, names, scale } of blocks) {
    for (const [index, factor] of factors.entries()) {
      squares[start + index] = names ? means[index] * factor ** 2 : scale ** 2;
    }
  }
  return squares;
}

export type Preconditioner = (rows: number, penalty: number) => (vector: Float64Array) => Float64Array;

/**
 * A rough inverse Hessian of the logistic loss: full over the leading dense columns and diagonal elsewhere.
 * Overlap measures are nearly collinear, and without this they cost L-BFGS most of its iterations.
 */
export function preconditionerOf(design: Design, pairs: number): Preconditioner {
  const block = leadingBlock(design, pairs);
  const squares = meanSquares(design);
  return (rows, penalty) => {
    const lower = block.map((row, i) => row.map((value, j) => CURVATURE * rows * value + (i === j ? penalty : 0)));
    cholesky(lower);
    return (vector) => {
      const result = vector.slice();
      solve(lower, result);
      for (let i = lower.length; i < result.length; i++) result[i] /= CURVATURE * rows * squares[i] + penalty;
      return result;
    };
  };
}

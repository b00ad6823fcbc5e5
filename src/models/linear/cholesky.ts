/** Row i has i + 1 entries. */
export type LowerTriangle = Float64Array[];

/** Turns the lower triangle of a positive definite matrix into L, where L Lᵀ is the matrix. */
export function cholesky(matrix: LowerTriangle): void {
  for (const [i, row] of matrix.entries()) {
    for (let j = 0; j <= i; j++) {
      const other = matrix[j];
      let rest = row[j];
      for (let k = 0; k < j; k++) rest -= row[k] * other[k];
      row[j] = i === j ? Math.sqrt(rest) : rest / other[j];
    }
  }
}

/** Multiplies the leading entries of `vector` by L⁻¹, in place. */
export function solveLower(lower: LowerTriangle, vector: Float64Array): void {
  for (const [i, row] of lower.entries()) {
    let rest = vector[i];
    for (let k = 0; k < i; k++) rest -= row[k] * vector[k];
    vector[i] = rest / row[i];
  }
}

/** The same with the inverse of Lᵀ. */
export function solveUpper(lower: LowerTriangle, vector: Float64Array): void {
  for (let i = lower.length - 1; i >= 0; i--) {
    vector[i] /= lower[i][i];
    for (let k = 0; k < i; k++) vector[k] -= lower[i][k] * vector[i];
  }
}

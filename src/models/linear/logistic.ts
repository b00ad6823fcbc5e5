import { lossOf } from '../../stats/classification';
import { sigmoid, sumOf } from '../../stats/numbers';
import type { Design } from './design';
import type { Objective } from './lbfgs';
import type { Preconditioner } from './preconditioner';
import { addScaled, dot } from './vector-maths';

/** Weights have one entry for each of the design's columns, and then the bias. */
export interface Problem {
  design: Design;
  /** From 0 to 1: labels, or rescaled scores. */
  targets: Float64Array;
  preconditioner: Preconditioner;
}

/** Dense rows are taken four at a time, so that each weight and each gradient is loaded once for all four. */
const TILE = 4;

function startsOf({ denseColumns }: Design, rows: readonly number[], first: number): number[] {
  return Array.from({ length: TILE }, (_, offset) => (rows[first + offset] ?? 0) * denseColumns);
}

/** The rows times the weights, padded to whole tiles. */
function logitsOf(design: Design, weights: Float64Array, rows: readonly number[]): Float64Array {
  const { dense, denseColumns, sparse, columns } = design;
  const logits = new Float64Array(Math.ceil(rows.length / TILE) * TILE);
  for (let first = 0; first < rows.length; first += TILE) {
    const [a, b, c, d] = startsOf(design, rows, first);
    let [sumA, sumB, sumC, sumD] = [0, 0, 0, 0];
    for (let column = 0; column < denseColumns; column++) {
      const weight = weights[column];
      sumA += weight * dense[a + column];
      sumB += weight * dense[b + column];
      sumC += weight * dense[c + column];
      sumD += weight * dense[d + column];
    }
    logits.set([sumA, sumB, sumC, sumD], first);
  }
  for (const { values, offsets, present } of sparse) {
    for (const [index, row] of rows.entries()) {
      let sum = 0;
      for (let at = offsets[row]; at < offsets[row + 1]; at++) sum += weights[present[at]];
      logits[index] += values[row] * sum;
    }
  }
  return logits.map((logit) => logit + weights[columns]);
}

/** The transpose of `logitsOf`: the sum of the rows, each times its error. */
function gradientOf(design: Design, errors: Float64Array, rows: readonly number[]): Float64Array {
  const { dense, denseColumns, sparse, columns } = design;
  const gradient = new Float64Array(columns + 1);
  for (let first = 0; first < rows.length; first += TILE) {
    const [a, b, c, d] = startsOf(design, rows, first);
    const [errorA, errorB, errorC, errorD] = errors.subarray(first, first + TILE);
    for (let column = 0; column < denseColumns; column++) {
      const half = errorA * dense[a + column] + errorB * dense[b + column];
      gradient[column] += half + errorC * dense[c + column] + errorD * dense[d + column];
    }
  }
  for (const { values, offsets, present } of sparse) {
    for (const [index, row] of rows.entries()) {
      const error = errors[index] * values[row];
      for (let at = offsets[row]; at < offsets[row + 1]; at++) gradient[present[at]] += error;
    }
  }
  gradient[columns] = sumOf(errors);
  return gradient;
}

function crossEntropy(logits: Float64Array, targets: Float64Array, rows: readonly number[]): number {
  return sumOf(rows.map((row, index) => lossOf(logits[index], targets[row])));
}

export function summedLoss({ design, targets }: Problem, weights: Float64Array, rows: readonly number[]): number {
  return crossEntropy(logitsOf(design, weights, rows), targets, rows);
}

/** Σ cross-entropy + penalty × ‖weights‖² / 2, sparing the bias. The penalty is 1 / C in scikit-learn's terms. */
export function logisticObjective(problem: Problem, rows: readonly number[], penalty: number): Objective {
  const { design, targets, preconditioner } = problem;
  return {
    precondition: preconditioner(rows.length, penalty),
    evaluate(weights) {
      const logits = logitsOf(design, weights, rows);
      const errors = logits.map((logit, index) => (index < rows.length ? sigmoid(logit) - targets[rows[index]] : 0));
      const gradient = gradientOf(design, errors, rows);
      const penalised = weights.subarray(0, design.columns);
      addScaled(gradient, penalty, penalised);
      return { value: crossEntropy(logits, targets, rows) + (penalty * dot(penalised, penalised)) / 2, gradient };
    },
  };
}

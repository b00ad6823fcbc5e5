import { sigmoid } from '../../stats/numbers';
import type { Design } from './design';
import type { Objective } from './lbfgs';
import type { Preconditioner } from './preconditioner';

/** Weights have one entry for each of the design's columns, and then the bias. */
export interface Problem {
  design: Design;
  /** From 0 to 1: labels, or rescaled scores. */
  targets: Float64Array;
  preconditioner: Preconditioner;
}

export function logitOf({ dense, denseColumns, sparse, columns }: Design, weights: Float64Array, row: number): number {
  const at = row * denseColumns;
  // Two sums, because a single one waits on each addition.
  let even = weights[columns];
  let odd = 0;
  let column = 0;
  for (; column + 1 < denseColumns; column += 2) {
    even += dense[at + column] * weights[column];
    odd += dense[at + column + 1] * weights[column + 1];
  }
  if (column < denseColumns) even += dense[at + column] * weights[column];
  for (const { values, offsets, present } of sparse) {
    const value = values[row];
    for (let index = offsets[row]; index < offsets[row + 1]; index++) odd += value * weights[present[index]];
  }
  return even + odd;
}

function addRow(gradient: Float64Array, error: number, design: Design, row: number): void {
  const { dense, denseColumns, sparse, columns } = design;
  const at = row * denseColumns;
  for (let column = 0; column < denseColumns; column++) gradient[column] += error * dense[at + column];
  for (const { values, offsets, present } of sparse) {
    const value = values[row];
    for (let index = offsets[row]; index < offsets[row + 1]; index++) gradient[present[index]] += error * value;
  }
  gradient[columns] += error;
}

export function crossEntropy(logit: number, target: number): number {
  return Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - logit * target;
}

export function summedLoss({ design, targets }: Problem, weights: Float64Array, rows: readonly number[]): number {
  return rows.reduce((total, row) => total + crossEntropy(logitOf(design, weights, row), targets[row]), 0);
}

/** Σ cross-entropy + penalty × ‖weights‖² / 2, sparing the bias. The penalty is 1 / C in scikit-learn's terms. */
export function logisticObjective(problem: Problem, rows: readonly number[], penalty: number): Objective {
  const { design, targets, preconditioner } = problem;
  return {
    precondition: preconditioner(rows.length, penalty),
    evaluate(weights) {
      const gradient = new Float64Array(weights.length);
      let value = 0;
      for (let column = 0; column < design.columns; column++) {
        gradient[column] = penalty * weights[column];
        value += (gradient[column] * weights[column]) / 2;
      }
      for (const row of rows) {
        const logit = logitOf(design, weights, row);
        value += crossEntropy(logit, targets[row]);
        addRow(gradient, sigmoid(logit) - targets[row], design, row);
      }
      return { value, gradient };
    },
  };
}

import type { Pair } from '../../data/dataset';

export interface Targets {
  /** From 0 to 1. */
  values: Float64Array;
  graded: boolean;
  /** The logit at which the labels change. */
  cutoff: number;
}

/** Scores are used where they are wanted, every pair has one, and they take more than two values. */
export function targetsOf(pairs: readonly Pair[], wantScores: boolean): Targets {
  const scores = pairs.flatMap((pair) => pair.score ?? []);
  if (!wantScores || scores.length < pairs.length || new Set(scores).size <= 2) {
    return { values: Float64Array.from(pairs, (pair) => pair.label ?? 0), graded: false, cutoff: 0 };
  }
  const sorted = Float64Array.from(scores).sort();
  const rescale = (score: number): number => (score - sorted[0]) / (sorted[sorted.length - 1] - sorted[0]);
  // The score that has as many pairs below it as are labelled 0: where labels come from a threshold, that threshold.
  const negative = pairs.filter((pair) => pair.label === 0).length;
  const [below, above] = [Math.max(negative - 1, 0), Math.min(negative, sorted.length - 1)];
  const boundary = Math.min(Math.max(rescale((sorted[below] + sorted[above]) / 2), 0.01), 0.99);
  return { values: Float64Array.from(scores, rescale), graded: true, cutoff: Math.log(boundary / (1 - boundary)) };
}

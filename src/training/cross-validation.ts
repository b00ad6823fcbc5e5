import { type Metrics, meanMetrics } from '../stats/score-logits';

export interface CrossValidation extends Metrics {
  folds: Metrics[];
}

/** Every field is the mean over the folds. */
export function summariseFolds(folds: Metrics[]): CrossValidation {
  return { ...meanMetrics(folds), folds };
}

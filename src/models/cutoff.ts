import type { ModelWeights } from './model';

/**
 * The logit above which a pair is labelled 1. It is 0, except in a model trained on graded scores:
 * there the sigmoid is the score on a scale of 0 to 1, and the labels need not change at its middle.
 */
export function cutoffOf({ settings }: Pick<ModelWeights, 'settings'>): number {
  return typeof settings.cutoff === 'number' ? settings.cutoff : 0;
}

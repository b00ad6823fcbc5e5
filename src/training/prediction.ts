import { sigmoid } from '../stats/numbers';

export interface Prediction {
  logit: number;
  /** The logit's sigmoid. For a model trained on graded scores, it is the score on a scale of 0 to 1. */
  probability: number;
  label: 0 | 1;
}

export function predictionsOf(logits: Float32Array, cutoff: number): Prediction[] {
  return Array.from(logits, (logit) => ({ logit, probability: sigmoid(logit), label: logit > cutoff ? 1 : 0 }));
}

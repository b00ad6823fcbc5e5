import { rankerDefinition } from '../acnn-lstm/acnn-lstm';
import { PAPER } from '../acnn-lstm/presets';
import { type CandidateOnlySettings, candidateOnlySchema } from '../acnn-lstm/settings';
import type { ModelDefinition } from '../model';

export const candidateOnly: ModelDefinition<CandidateOnlySettings> = {
  ...rankerDefinition('candidate-only', candidateOnlySchema),
  title: 'Candidate only',
  description: 'ACNN-LSTM that never sees the reference. A ranking result means little unless it beats this.',
  presets: [PAPER],
};

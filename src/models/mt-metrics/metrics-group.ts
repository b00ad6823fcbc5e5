import { namedGroup, sortedNames, sortedSides } from '../linear/features';
import type { TokenPair } from '../token-pair';
import { bleu, chrf, nist } from './gram-metrics';
import { meteor } from './meteor';
import { ter } from './ter';

const BLEU_ORDERS = [1, 2, 3, 4];

export const METRIC_NAMES = [...BLEU_ORDERS.map((order) => `BLEU-${order}`), 'NIST', 'TER', 'chrF', 'METEOR'];

export function translationMetrics(hypothesis: readonly string[], reference: readonly string[]): number[] {
  return [
    ...BLEU_ORDERS.map((order) => bleu(hypothesis, reference, order)),
    ...[nist, ter, chrf, meteor].map((metric) => metric(hypothesis, reference)),
  ];
}

/** Each sentence in turn is scored as a translation of the other. */
export const metricsGroup = namedGroup<TokenPair>(
  'mt',
  'Translation metrics',
  sortedNames(METRIC_NAMES),
  ({ first, second }) => sortedSides(translationMetrics(first, second), translationMetrics(second, first)),
);

import { expect, test } from 'vitest';
import { METRIC_NAMES, translationMetrics } from '../../../src/models/mt-metrics/metrics-group';
import recorded from '../../fixtures/mt-metrics.json';

const directions = recorded.cases.flatMap(({ first, second, forward, backward }) => [
  { hypothesis: first, reference: second, expected: forward },
  { hypothesis: second, reference: first, expected: backward },
]);
const found = directions.map(({ hypothesis, reference }) =>
  translationMetrics(hypothesis.split(' '), reference.split(' ')),
);

test.each([...METRIC_NAMES.entries()])('metric %i, %s, has the values of sacreBLEU or NLTK', (metric) => {
  for (const [index, { hypothesis, reference, expected }] of directions.entries()) {
    expect(found[index][metric], `${hypothesis} | ${reference}`).toBeCloseTo(expected[metric], 7);
  }
});

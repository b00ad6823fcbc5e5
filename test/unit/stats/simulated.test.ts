import { expect, test } from 'vitest';
import { createRandom } from '../../../src/base/random';
import { answersOf } from '../../../src/stats/classification';
import { estimate, sampleOf } from '../../../src/stats/estimate';
import { wilson } from '../../../src/stats/intervals';
import { EQUAL_MODELS, rejectionRate } from './simulate';

// In 500 trials, a true rate of 5% has a standard error of one point.
test.each(EQUAL_MODELS)('equal models are called different about one time in 20: %s', (_, measure, design) => {
  const rate = rejectionRate(measure, design, 500);
  expect(rate).toBeGreaterThan(0.02);
  expect(rate).toBeLessThan(0.075);
});

test.each([[[1, 1]], [[5, 5]]])('a better model is found, with %j seeds', (seeds) => {
  expect(rejectionRate('accuracy', { seeds, lead: 0.6 }, 60)).toBeGreaterThan(0.85);
});

test('resampling blocks of a large split gives the interval of its single pairs', () => {
  const random = createRandom(1, 'blocks');
  const gold = Array.from({ length: 50_000 }, () => ({ label: 1, score: null, set: null }));
  const logits = gold.map(() => (random() < 0.8 ? 1 : -1));
  const right = wilson(logits.filter((logit) => logit > 0).length, gold.length);
  // Where every pair is a paraphrase, F1 is a function of accuracy.
  const expected = [right.low, right.high].map((share) => expect.closeTo((2 * share) / (1 + share), 3));
  expect(estimate('f1', [answersOf(logits)], sampleOf(gold)).interval).toEqual(expected);
});

import { expect, test } from 'vitest';
import { PROBE_SUITES } from '../../../src/data/probes';

test('there is a suite for each kind of change', () => {
  expect(PROBE_SUITES.map(({ kind }) => kind)).toEqual([
    'negation',
    'subject-object-swap',
    'active-passive',
    'loose-paraphrase',
    'time',
    'antonymy',
    'space',
  ]);
});

test.each(PROBE_SUITES)('a constant answer passes half of the distinct pairs of $kind', ({ pairs }) => {
  expect(new Set(pairs.map(({ first, second }) => `${first}\n${second}`)).size).toBe(12);
  expect(pairs.filter(({ label }) => label === 1)).toHaveLength(6);
  expect(pairs.filter(({ first, second }) => first === second)).toEqual([]);
});

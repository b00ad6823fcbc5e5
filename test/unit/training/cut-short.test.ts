import { expect, test } from 'vitest';
import { findModel } from '../../../src/models/registry';
import { cutShortWarning } from '../../../src/training/predictor';
import { resolveSettings } from '../../../src/training/resolve-settings';

test.each([
  ['acnn-lstm', 3],
  ['candidate-only', 1],
])('%s counts only the long sentences that it reads', (model, count) => {
  const settings = resolveSettings(findModel(model), { length: 2 });
  const pairs = [
    { first: 'one two three', second: 'one two' },
    { first: 'one two three', second: 'one two three' },
  ];
  expect(cutShortWarning({ settings }, pairs)).toMatch(new RegExp(`first 2 tokens.*longer than that: ${count}\\.`));
});

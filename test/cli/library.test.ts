import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import * as library from '../../src/index';
import { bundleFixture, PAIRS_FILE, VECTORS_FILE } from '../tiny-files';
import { hashesIn, runCli, scratchFolder } from './cli';

const scratch = scratchFolder();
const { pairs } = await library.read(PAIRS_FILE);
const model = await library.train({ model: 'bi-cnn-mi', train: pairs, vectors: VECTORS_FILE, settings: { epochs: 2 } });

test('the public surface is this, and later releases keep it', async () => {
  const keys = (value: object) => Object.keys(value).sort().join(' ');
  expect(keys(library)).toBe('InputError explain load predict read save train');
  expect(keys(model)).toBe('devMetrics history name settings warnings');
  expect(keys(pairs[0])).toBe('first label score second set');
  expect(keys((await library.predict(model, pairs))[0])).toBe('cutShort label logit probability');
});

test('it trains the same weights as the command line', async () => {
  await library.save(model, scratch('library'));
  const data = ['--train', PAIRS_FILE, '--vectors', VECTORS_FILE, '--backend', 'cpu'];
  await runCli('train', '--model', 'bi-cnn-mi', '--epochs', '2', '--out', scratch('command'), ...data);
  expect(hashesIn(scratch('library'))['model.safetensors']).toBe(hashesIn(scratch('command'))['model.safetensors']);
});

test('a saved model loads, and predicts and explains as before', async () => {
  const pair = { first: 'The violin is good.', second: 'Rain covered Zorblat.' };
  await library.save(model, scratch('saved'));
  await expect(library.save(model, scratch('saved'))).rejects.toThrow(library.InputError);
  const loaded = await library.load(scratch('saved'));
  const [prediction] = await library.predict(loaded, [pair]);
  expect([prediction]).toEqual(await library.predict(model, [pair]));
  expect((await library.explain(loaded, pair)).logit).toBeCloseTo(prediction.logit, 4);
});

test('a sentence that a fixed length cuts short is marked', async () => {
  const ranker = await library.load(bundleFixture('version-1/acnn-lstm.zip'));
  const length = Number(ranker.settings.length);
  const [fits, longer] = [length, length + 1].map((tokens) => ({ first: 'Yes', second: 'very '.repeat(tokens) }));
  expect(await library.predict(ranker, [fits, longer])).toMatchObject([{ cutShort: false }, { cutShort: true }]);
  expect((await library.explain(ranker, longer)).cutShort).toBe(true);
  expect(await library.predict(model, [longer])).toMatchObject([{ cutShort: false }]);
});

test("a vector file's warnings come with the model, and nothing is printed", async () => {
  const lines = readFileSync(VECTORS_FILE, 'utf8').trim().split('\n');
  writeFileSync(scratch('ragged.txt'), lines.toSpliced(50, 0, 'short 1 2').join('\n'));
  const write = vi.spyOn(process.stderr, 'write');
  const { warnings } = await library.train({ model: 'majority', train: pairs, vectors: scratch('ragged.txt') });
  expect(write).not.toHaveBeenCalled();
  write.mockRestore();
  expect(warnings).toEqual([expect.stringMatching(/^ragged.txt, line 51: /)]);
});

test.each([
  [{ epochs: 3 }, /options: .*"epochs"/],
  [{ text: 'news.txt' }, /options.text: .*expected array/],
  [{ backend: 'cuda' }, /options.backend: /],
  [{ seed: -1 }, /options.seed: /],
  [{ init: 'runs/lm' }, /from train\(\) or load\(\)/],
])('train refuses %j', async (slip, message) => {
  await expect(library.train({ model: 'majority', train: pairs, ...slip } as never)).rejects.toThrow(message);
});

test('bad arguments are input errors that name the place', async () => {
  await expect(library.predict(model, [['a', 'b']] as never)).rejects.toThrow(/pairs\[0\]/);
  await expect(library.predict(model, [pairs[0], { first: 'a', second: ' ' }])).rejects.toThrow(
    'pairs[1].second: the sentence is empty.',
  );
  await expect(library.read(PAIRS_FILE, { treshold: 3 } as never)).rejects.toThrow(/options: .*"treshold"/);
  await expect(library.predict('folder' as never, pairs)).rejects.toThrow(/from train\(\) or load\(\)/);
  await expect(library.read(scratch('absent.tsv'))).rejects.toThrow(library.InputError);
  await expect(library.load(scratch('absent'))).rejects.toThrow(library.InputError);
});

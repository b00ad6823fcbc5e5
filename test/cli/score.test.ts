import { readFileSync, writeFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { meanOf, sigmoid } from '../../src/stats/numbers';
import { bundleFixture, PAIRS_FILE, pairs, VECTORS_FILE } from '../tiny-training';
import { runCli, scratchFolder, startCli } from './cli';

const scratch = scratchFolder();
const BUNDLE = bundleFixture('version-1/bi-cnn-mi.zip');
const CPU = ['--backend', 'cpu'];
const parseLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test("predict scores unlabelled pairs from a ZIP, in the file's order, and evaluate refuses them", async () => {
  const checks = JSON.parse(Buffer.from(unzipSync(readFileSync(BUNDLE))['checks.json']).toString()).pairs;
  const lines = checks.map(({ first, second }) => JSON.stringify({ sentence1: first, sentence2: second }));
  writeFileSync(scratch('new.jsonl'), lines.join('\n'));
  expect(parseLines((await runCli('predict', BUNDLE, scratch('new.jsonl'), ...CPU)).stdout)).toEqual(
    checks.map(({ logit }) => ({
      logit: expect.closeTo(logit, 4),
      probability: expect.closeTo(sigmoid(logit), 4),
      label: Number(logit > 0),
    })),
  );
  const refused = await runCli('evaluate', BUNDLE, scratch('new.jsonl'), ...CPU);
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/new.jsonl: none of its pairs has a label/),
  });
});

test("evaluate agrees with predict's labels", async () => {
  const predictions = parseLines((await runCli('predict', BUNDLE, PAIRS_FILE, ...CPU)).stdout);
  const accuracy = predictions.filter(({ label }, index) => label === pairs[index].label).length / 30;
  const { stdout } = await runCli('evaluate', BUNDLE, PAIRS_FILE, '--json', ...CPU);
  expect(JSON.parse(stdout)).toMatchObject({ pairs: 30, accuracy, f1: expect.any(Number) });
});

test('predict counts the sentences that a fixed length cuts short', async () => {
  writeFileSync(scratch('long.tsv'), `sentence1\tsentence2\n${'very '.repeat(20)}long\tShort one.\n`);
  const outcome = await runCli('predict', bundleFixture('version-1/acnn-lstm.zip'), scratch('long.tsv'), ...CPU);
  expect(outcome).toMatchObject({ status: 0, stderr: expect.stringMatching(/first \d+ tokens.*longer than that: 1/) });
});

describe('a long output', () => {
  const rows = Array.from({ length: 5000 }, (_, index) => `${index % 2}\tA cat ${index}\tA dog`);
  writeFileSync(scratch('many.tsv'), ['label\tsentence1\tsentence2', ...rows].join('\n'));
  const args = ['predict', BUNDLE, scratch('many.tsv'), ...CPU];

  test('arrives whole', async () => {
    expect(parseLines((await runCli(...args)).stdout)).toHaveLength(5000);
  });

  test('ends quietly when its reader leaves', async () => {
    const { child, ended } = startCli(args);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('cross-validate', () => {
  const command = ['cross-validate', '--train', PAIRS_FILE, '--vectors', VECTORS_FILE, '--json', ...CPU];

  test('gives the same folds and means on one thread and on two', async () => {
    const args = [...command, '--model', 'bi-cnn-mi', '--epochs', '2', '--folds', '3', '--threads'];
    const [one, two] = [await runCli(...args, '1'), await runCli(...args, '2')];
    expect(two).toMatchObject({ status: 0, stdout: one.stdout });
    const { logLoss, folds } = JSON.parse(one.stdout);
    expect(folds.map((fold) => fold.pairs)).toEqual([10, 10, 10]);
    expect(logLoss).toBeCloseTo(meanOf(folds.map((fold) => fold.logLoss)), 12);
  });

  test('keeps its finished folds when it is stopped', async () => {
    const { child, ended, seen } = startCli([...command, '--model', 'bi-cnn-mi', '--epochs', '100', '--folds', '30']);
    await seen(/fold \d+\/30/);
    child.kill('SIGINT');
    const { status, stdout } = await ended;
    const { stopped, folds } = JSON.parse(stdout);
    expect({ status, stopped }).toEqual({ status: 130, stopped: true });
    expect(folds[0].pairs).toBe(1);
  });

  test("passes on a thread's refusal", async () => {
    writeFileSync(scratch('one-class.tsv'), readFileSync(PAIRS_FILE, 'utf8').replace(/^0/gm, '1'));
    const outcome = await runCli(
      ...command,
      '--model',
      'majority',
      '--threads',
      '2',
      '--train',
      scratch('one-class.tsv'),
    );
    expect(outcome).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/error: .*only one class/) });
  });
});

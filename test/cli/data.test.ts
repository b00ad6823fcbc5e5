import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { parquet, xlsx } from '../unit/data/write-pairs';
import { runCli, scratchFolder, test } from './cli';

const scratch = scratchFolder();
const fixture = (name) => fileURLToPath(new URL(`../fixtures/pair-files/${name}`, import.meta.url));

function saved(name, content) {
  writeFileSync(scratch(name), content);
  return scratch(name);
}

test('--json gives the counts, and warnings also go to standard error', async () => {
  const { status, stdout, stderr } = await runCli('data', fixture('paws-missing-sentences.tsv'), '--json');
  const warnings = [3, 4, 5, 6].map((line) => ({ line }));
  expect(JSON.parse(stdout)).toMatchObject({
    format: 'tsv',
    pairs: 3,
    positive: 2,
    negative: 1,
    unlabelled: 0,
    sets: 0,
    warnings,
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining('paws-missing-sentences.tsv, line 3: Skipped')]);
});

test.each([
  ['parquet', parquet],
  ['xlsx', (grid) => xlsx({ Pairs: grid })],
])('--rows, from %s, with a threshold', async (name, write) => {
  const path = saved(
    name,
    write([
      ['sentence1', 'sentence2', 'score'],
      ['One two.', 'Three four.', 3.5],
    ]),
  );
  const { stdout } = await runCli('data', path, '--rows', '--threshold', '4');
  expect(JSON.parse(stdout)).toEqual({ first: 'One two.', second: 'Three four.', label: 0, score: 3.5, set: null });
});

test('ambiguous columns are named, and --columns settles them', async () => {
  const path = saved('three.csv', 'old,new,newer,label\nOne two.,Three four.,Five six.,1\n');
  expect(await runCli('data', path)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/three.csv .*"old", "new", "newer".*--columns/),
  });
  const { stdout } = await runCli('data', path, '--rows', '--columns', '3,second=old');
  expect(JSON.parse(stdout)).toMatchObject({ first: 'Five six.', second: 'One two.', label: 1 });
  expect((await runCli('data', path, '--columns', 'a,b,c,d')).status).toBe(2);
});

test('a folder is refused by its name', async () => {
  expect(await runCli('data', scratch())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${scratch()}: it is a folder`),
  });
});

test('vectors gives a vector as the file has it', async () => {
  const path = saved('words.vec', '2 3\nthe 1 2 3\nice 0.15 -0.25 3.5e-05\n');
  const { stdout } = await runCli('vectors', path, '--json', '--word', 'ice');
  expect(JSON.parse(stdout)).toEqual({
    format: 'word2vec-text',
    words: 2,
    dimensions: 3,
    warnings: [],
    vector: [0.15, -0.25, 3.5e-5],
  });
  expect(await runCli('vectors', path, '--word', 'fire')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no word "fire"'),
  });
});

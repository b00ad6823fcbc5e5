// Shows that reading is linear: npm run script -- test/bench/read-pairs.ts
import { gzipSync } from 'node:zlib';
import { createRandom } from '../../src/base/random';
import { readDataset } from '../../src/data/read-dataset';
import { delimited, type Grid, jsonLines, parquet, records } from '../unit/data/write-pairs';

const SIZES = [4000, 40_000, 400_000];

function gridOf(count: number): Grid {
  const random = createRandom(1, 'pairs');
  const word = (): string => Math.floor(random() ** 3 * 1e8).toString(36);
  const sentence = (): string => `${Array.from({ length: 12 }, word).join(' ')}, "${word()}" ${word()}.`;
  return [
    ['sentence1', 'sentence2', 'label'],
    ...Array.from({ length: count }, (_, row) => [sentence(), sentence(), row % 2]),
  ];
}

const WRITERS: Record<string, (grid: Grid) => Uint8Array> = {
  tsv: (grid) => Buffer.from(grid.map((row) => row.join('\t')).join('\n')),
  csv: (grid) => Buffer.from(delimited(grid, ',')),
  'csv, gzip': (grid) => gzipSync(delimited(grid, ','), { level: 1 }),
  jsonl: (grid) => Buffer.from(jsonLines(grid)),
  json: (grid) => Buffer.from(JSON.stringify(records(grid))),
  parquet: (grid) => parquet(grid),
  blocks: ([, ...rows]) =>
    Buffer.from(
      rows.map(([first, second], row) => `${row % 4 ? '' : `\n${first}\n`} ${second}#${1 + (row % 5)}\n`).join(''),
    ),
};

async function secondsToRead(bytes: Uint8Array, count: number): Promise<number> {
  const start = process.cpuUsage();
  const { pairs } = await readDataset(bytes, 'benchmark');
  const { user, system } = process.cpuUsage(start);
  if (pairs.length !== count) throw new Error(`Read ${pairs.length} pairs of ${count}.`);
  return (user + system) / 1e6;
}

const whole = gridOf(Math.max(...SIZES));
const table: Record<string, Record<string, number>> = {};
for (const [format, write] of Object.entries(WRITERS)) {
  const files = SIZES.map((count) => write(whole.slice(0, count + 1)));
  // The first reading also loads and compiles the code.
  await secondsToRead(files[1], SIZES[1]);
  const seconds: number[] = [];
  for (const [index, bytes] of files.entries()) seconds.push(await secondsToRead(bytes, SIZES[index]));
  table[format] = {
    ...Object.fromEntries(SIZES.map((count, index) => [`${count} pairs`, Number(seconds[index].toFixed(3))])),
    'last step': Number((seconds[2] / seconds[1]).toFixed(1)),
  };
}
console.log('CPU seconds to read a file. Each size is ten times the one before.');
console.table(table);

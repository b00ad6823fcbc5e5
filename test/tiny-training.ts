import { readFileSync } from 'node:fs';
import { startBackend } from '../src/backends/start';
import { readDataset } from '../src/data/read-dataset';
import { prepareVectors } from '../src/data/vectors/word-vectors';
import type { TrainRequest } from '../src/training/request';
import { trainModel } from '../src/training/train-model';
import { PAIRS_FILE, VECTORS_FILE } from './tiny-files';

const rows = readFileSync(VECTORS_FILE, 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' '));

export const vectors = prepareVectors({
  name: 'vectors.txt',
  hash: 'tiny',
  words: rows.map(([word]) => word),
  dimensions: rows[0].length - 1,
  values: Float32Array.from(rows.flatMap((row) => row.slice(1).map(Number))),
});
export const { pairs } = await readDataset(readFileSync(PAIRS_FILE), 'pairs.tsv');
export const backend = await startBackend('cpu', undefined);

/** Trains on 30 pairs with 8-dimensional vectors, which takes a moment for any model. */
export const trainTiny = (model: string, request: Partial<TrainRequest> = {}) =>
  trainModel({ model, seed: 1, train: pairs, vectors, ...request }, { backend });

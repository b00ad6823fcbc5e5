// The public library, for Node. Everything that this file does not export is private.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { startNodeBackend } from './cli/backend';
import { openBundle, saveBundle } from './cli/bundle-folder';
import { withPath } from './cli/data-file';
import { vectorsFor } from './cli/training-files';
import type { Dataset, SentencePair } from './data/dataset';
import { readDataset } from './data/read-dataset';
import { writeBundle } from './formats/bundle/write-bundle';
import { givenPairs } from './library/given-pairs';
import { createHandle, heldBy, predictorOf } from './library/handles';
import type { LoadOptions, Model, ReadOptions, TrainOptions } from './library/types';
import { cutoffOf } from './models/cutoff';
import type { Explanation } from './models/explanation';
import { type Prediction, predictionsOf } from './training/prediction';
import { trainModel } from './training/train-model';

export { InputError } from './base/errors';
export type { Dataset, Pair, SentencePair } from './data/dataset';
export type { LoadOptions, Model, ReadOptions, TrainOptions } from './library/types';
export type { Explanation } from './models/explanation';
export type { TrainProgress } from './training/history';
export type { Prediction } from './training/prediction';

/** Reads a file of pairs or ranking sets. Skipped lines are in the result's `warnings`. */
export async function read(path: string, options: ReadOptions = {}): Promise<Dataset> {
  return readDataset(await withPath(path, () => readFile(path)), basename(path), options);
}

/** The same options and back end give the same weights. */
export async function train(options: TrainOptions): Promise<Model> {
  const { model, preset, settings, seed = 1, signal, onProgress } = options;
  const data = {
    train: givenPairs(options.train, 'train'),
    dev: options.dev && givenPairs(options.dev, 'dev'),
    text: [...(options.text ?? [])],
  };
  const init = options.init && heldBy(options.init).trained;
  const vectors = await vectorsFor({ vectors: options.vectors }, data);
  const backend = await startNodeBackend(options.backend ?? 'cpu');
  const request = { ...data, model, preset, settings, seed, vectors, init };
  const trained = await trainModel(request, { backend, signal, report: onProgress });
  return createHandle({ trained, backend, vectors });
}

/** Opens a bundle: a folder, or a ZIP from the app. */
export async function load(path: string, options: LoadOptions = {}): Promise<Model> {
  return createHandle({ trained: await openBundle(path), backend: await startNodeBackend(options.backend ?? 'cpu') });
}

/** Writes a bundle's folder. It replaces a model that is already there only with `force`. */
export async function save(model: Model, folder: string, options: { force?: boolean } = {}): Promise<void> {
  const { trained, backend, vectors } = heldBy(model);
  await saveBundle(folder, await writeBundle(trained, backend, vectors), options.force);
}

/** One prediction for each pair, in order. A model with a `length` setting reads only that many tokens of a sentence. */
export async function predict(model: Model, pairs: readonly SentencePair[]): Promise<Prediction[]> {
  const predictor = await predictorOf(model);
  return predictionsOf(await predictor.predict(givenPairs(pairs, 'pairs')), cutoffOf(heldBy(model).trained.weights));
}

/** What the Inspect cell draws. Which parts are present depends on the model. */
export async function explain(model: Model, pair: SentencePair): Promise<Explanation> {
  const [checked] = givenPairs([pair], 'pair');
  return (await predictorOf(model)).explain(checked);
}

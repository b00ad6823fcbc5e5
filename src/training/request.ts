import { hashValue } from '../base/hash';
import { APP_VERSION } from '../base/version';
import type { Pair } from '../data/dataset';
import { hashPairs } from '../data/hash-pairs';
import type { WordVectors } from '../data/vectors/word-vectors';
import type { Settings } from '../models/model';
import { findModel } from '../models/registry';
import { resolveSettings } from './resolve-settings';
import type { TrainedModel } from './trained-model';

/** What to train. */
export interface Recipe {
  /** A name in the registry, or `cnn-lm`. */
  model: string;
  preset?: string | null;
  /** As the user typed them: any subset, laid over the preset and the defaults. */
  settings?: Settings;
  seed: number;
}

/** What to train on. */
export interface TrainingData {
  train: Pair[];
  /** Left out, a seeded, stratified tenth of `train` is held out. Empty, the last epoch is the result. */
  dev?: Pair[];
  /** Further sentences for pretraining. */
  text?: string[];
  /** For messages and the model card. */
  names?: { train?: string; dev?: string };
  /** The data's terms of use and origin, where they are known, for the model card. */
  terms?: string[];
  vectors: WordVectors;
  /** A `cnn-lm` result to start from. */
  init?: TrainedModel;
}

export type TrainRequest = Recipe & TrainingData;

/** The same for two requests only if they train the same model. The back end is free to differ on resuming. */
export function runKey(request: TrainRequest): string {
  const { model, preset, settings, seed, train, dev, text = [], vectors, init } = request;
  return hashValue({
    version: APP_VERSION,
    model,
    settings: resolveSettings(findModel(model), settings, preset),
    seed,
    train: hashPairs(train),
    dev: dev ? hashPairs(dev) : null,
    text,
    vectors: vectors.hash,
    init: init?.config ?? null,
  });
}

import { InputError } from '../base/errors';
import { hashValue } from '../base/hash';
import { APP_VERSION } from '../base/version';
import { hashPairs } from '../data/hash-pairs';
import { cutoffOf } from '../models/cutoff';
import { findModel } from '../models/registry';
import { scoreLogits } from '../stats/score-logits';
import { divergenceError, explosionWarning, findNonFinite } from './divergence';
import { checkInit, hashSentences, leakWarning } from './init';
import { createLoop, type LoopOptions } from './loop';
import { predictOnce } from './predictor';
import { runKey, type TrainRequest } from './request';
import { resolveSettings } from './resolve-settings';
import { type NamedPairs, splitsForTraining } from './splits-for-training';
import {
  MODEL_FORMAT_VERSION,
  type ModelConfig,
  PRETRAINING_MODEL,
  type SplitRecord,
  type TrainedModel,
} from './trained-model';

export interface TrainOptions extends LoopOptions {
  /** Hears each warning as it arises. They are also kept in the result's config. */
  warn?: (message: string) => void;
}

function recordOf({ name, pairs }: NamedPairs): SplitRecord {
  return { name, pairs: pairs.length, hash: hashPairs(pairs) };
}

/** Trains any model, `cnn-lm` too. The same request and back end give the same result, resumed or not. */
export async function trainModel(request: TrainRequest, options: TrainOptions): Promise<TrainedModel> {
  const { seed, vectors, init, text = [] } = request;
  const { backend } = options;
  const model = findModel(request.model);
  const settings = resolveSettings(model, request.settings, request.preset);
  if (!Number.isSafeInteger(seed)) throw new InputError(`The seed must be a whole number, not ${seed}.`);
  if (init) checkInit(model, init, vectors);

  const warnings: string[] = [];
  const warn = (message?: string): void => {
    if (!message) return;
    warnings.push(message);
    options.warn?.(message);
  };
  const { run, breathe, history } = createLoop(runKey(request), options);
  const { train, dev } = await splitsForTraining(request, { warn, breathe });
  const isPretraining = model.name === PRETRAINING_MODEL;
  if (init) warn(leakWarning(init, train.pairs, dev.pairs, 'dev'));
  if (text.length > 0 && !isPretraining && !model.takesInit) {
    warn(`The added text was not read, because ${model.name} has no pretraining.`);
  }

  const data = { train: train.pairs, dev: dev.pairs, text, vectors, init: init?.weights };
  const weights = await model.train({ ...data, settings, seed, backend, run, breathe, warn });
  const broken = findNonFinite(weights.tensors);
  if (broken) throw divergenceError(`the tensor ${broken}`, 'in the last update', false);
  warn(explosionWarning(history()));

  const hasDev = dev.pairs.length > 0;
  const devLogits = hasDev ? await predictOnce(weights, dev.pairs, backend, vectors) : null;
  const { name, adapter, software } = backend.info;
  const config: ModelConfig = {
    formatVersion: MODEL_FORMAT_VERSION,
    model: model.name,
    settings: weights.settings,
    preset: request.preset ?? null,
    seed,
    data: {
      train: recordOf(train),
      dev: hasDev ? recordOf(dev) : null,
      text: text.length > 0 ? { sentences: text.length, hash: hashValue(text) } : null,
      terms: request.terms ?? [],
    },
    vectors: { name: vectors.name, hash: vectors.hash, dimensions: vectors.dimensions },
    init: init ? hashValue(init.config) : null,
    history: history(),
    metrics: { dev: devLogits && scoreLogits(devLogits, dev.pairs, cutoffOf(weights)) },
    warnings,
    backend: { name, adapter, software },
    appVersion: APP_VERSION,
  };
  if (!isPretraining) return { weights, config };
  return { weights, config, sentenceHashes: hashSentences(train.pairs, text) };
}

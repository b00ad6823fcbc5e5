import type { Backend } from '../backends/backend';
import type { SentencePair } from '../data/dataset';
import { tokenise } from '../data/tokens';
import type { WordVectors } from '../data/vectors/word-vectors';
import { sidesOf } from '../models/acnn-lstm/settings';
import type { ModelWeights, Predictor } from '../models/model';
import { findModel } from '../models/registry';
import { withWholeTable } from './whole-table';

/** Weights from training need the `vectors` that they were trained with. Those from a bundle hold the table already. */
export function loadPredictor(weights: ModelWeights, backend: Backend, vectors?: WordVectors): Promise<Predictor> {
  return findModel(weights.model).load(vectors ? withWholeTable(weights, vectors) : weights, backend);
}

/** Loads a model, gives one logit for each pair, and frees the model. */
export async function predictOnce(
  weights: ModelWeights,
  pairs: readonly SentencePair[],
  backend: Backend,
  vectors?: WordVectors,
): Promise<Float32Array> {
  const predictor = await loadPredictor(weights, backend, vectors);
  try {
    return await predictor.predict(pairs);
  } finally {
    predictor.dispose();
  }
}

/** A model with a fixed `length` reads only the start of a longer sentence, which the user must be told. */
export function cutShortWarning(
  { settings }: Pick<ModelWeights, 'settings'>,
  pairs: readonly SentencePair[],
): string | undefined {
  const { length } = settings;
  if (typeof length !== 'number') return undefined;
  const read = pairs.flatMap((pair) => sidesOf(settings).map((side) => pair[side]));
  const longer = read.filter((text) => tokenise(text).length > length);
  if (longer.length === 0) return undefined;
  return `This model reads a sentence's first ${length} tokens. Sentences longer than that: ${longer.length}.`;
}

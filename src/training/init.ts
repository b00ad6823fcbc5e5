import { InputError } from '../base/errors';
import { hashText32 } from '../base/hash';
import type { SentencePair } from '../data/dataset';
import { tokenise } from '../data/tokens';
import type { WordVectors } from '../data/vectors/word-vectors';
import type { ModelDefinition } from '../models/model';
import { PRETRAINING_MODEL, type TrainedModel } from './trained-model';

/** 52 bits: with 32, a large text would seem to hold sentences that it does not. Spacing and case do not count. */
function hashSentence(sentence: string): number {
  const tokens = tokenise(sentence);
  return hashText32(tokens.join(' ')) * 2 ** 20 + (hashText32(tokens.reverse().join('\n')) >>> 12);
}

/** Distinct and sorted. */
export function hashSentences(pairs: readonly SentencePair[], text: readonly string[] = []): number[] {
  const sentences = [...pairs.flatMap(({ first, second }) => [first, second]), ...text];
  return [...new Set(sentences.map(hashSentence))].sort((a, b) => a - b);
}

export function checkInit(model: ModelDefinition, { config }: TrainedModel, vectors: WordVectors): void {
  if (!model.takesInit) throw new InputError(`${model.name} cannot start from a pretraining result.`);
  if (config.model !== PRETRAINING_MODEL) {
    throw new InputError(`A model starts from a pretraining result, but this is a trained ${config.model} model.`);
  }
  if (config.vectors.hash === vectors.hash) return;
  const describe = ({ name, dimensions }: typeof config.vectors): string => `${name} (${dimensions} dimensions)`;
  throw new InputError(
    `The pretraining result does not fit the vectors: it was made with ${describe(config.vectors)}, and this run ` +
      `uses a different table, ${describe(vectors)}. Use the same vectors for both, or pretrain again.`,
  );
}

/** A warning if pretraining read sentences of `heldOut`. Those that are also training sentences are no leak. */
export function leakWarning(
  init: TrainedModel,
  train: readonly SentencePair[],
  heldOut: readonly SentencePair[],
  splitName: string,
): string | undefined {
  const read = new Set(init.sentenceHashes);
  for (const hash of hashSentences(train)) read.delete(hash);
  const sentences = hashSentences(heldOut);
  const leaked = sentences.filter((hash) => read.has(hash)).length;
  if (leaked === 0) return undefined;
  return (
    `Pretraining read ${leaked} of the ${sentences.length} ${splitName} sentences (without their labels), so ` +
    `${splitName} results may flatter. To avoid that, pretrain on the training split alone.`
  );
}

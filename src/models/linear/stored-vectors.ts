import { type Tensor, tensorOf } from '../../base/tensor';
import { vectorOf, type WordVectors } from '../../data/vectors/word-vectors';
import type { ModelWeights } from '../model';

export type VectorLookup = Pick<WordVectors, 'rowOf' | 'values' | 'dimensions'>;

/** The rows of `embedding` for a vocabulary whose first word is the padding. */
export function embeddingFor(vocabulary: readonly string[], vectors: VectorLookup): Tensor {
  const embedding = tensorOf([vocabulary.length, vectors.dimensions]);
  for (let row = 1; row < vocabulary.length; row++) {
    embedding.values.set(vectorOf(vectors, vocabulary[row]), row * vectors.dimensions);
  }
  return embedding;
}

export function storedVectors({ vocabulary, tensors }: ModelWeights): VectorLookup {
  const { shape, values } = tensors.embedding;
  return { rowOf: new Map(vocabulary.map((word, row) => [word, row])), values, dimensions: shape[1] };
}

export function dimensionsOf({ tensors }: ModelWeights): number {
  return tensors.embedding?.shape[1] ?? 0;
}

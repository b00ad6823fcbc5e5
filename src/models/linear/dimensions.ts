import type { ModelWeights } from '../model';

/** The size of a model's word vectors. It is 0 where an imported file lacks them, which then fails its check. */
export function dimensionsOf({ tensors }: ModelWeights): number {
  return tensors.embedding?.shape[1] ?? 0;
}

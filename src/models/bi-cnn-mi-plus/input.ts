import type { AlignedPair } from '../lexical/aligned-pair';

/** What the parts of Bi-CNN-MI Plus read. */
export interface PlusInput extends AlignedPair {
  /** The two sentences with their capitals. */
  texts: [string, string];
  /** CNN-IM's features, as the mean of both orders. */
  grids: Float64Array;
}

import { type Confusion, confusionOf } from '../../stats/classification';
import { ascendingOrder } from '../../stats/order';
import {
  type OpenSheet,
  type Page,
  type PairRow,
  pageOf,
  pairRow,
  type RowRange,
  remembered,
  searcher,
} from './answer-sheet';

export type Outcome = keyof Confusion;
export type PairOrder = 'worst' | 'unsure' | 'highest' | 'lowest' | 'file';

export interface PairFilter {
  /** Cells of the confusion matrix; none means all. */
  outcomes: Outcome[];
  /** The bits of the slices that a pair must be in. */
  slices: number;
  search: string;
  order: PairOrder;
}

export interface PairPage extends Page<PairRow> {
  /** Of the pairs that the slices and the search leave. */
  confusion: Confusion;
}

/** Indexed by 2 × label + answer. */
const OUTCOMES: readonly Outcome[] = ['trueNegatives', 'falsePositives', 'falseNegatives', 'truePositives'];

function sortKeys({ pairs, repeats: [{ logits, runs, runOfPair }] }: OpenSheet, order: PairOrder): Float32Array {
  const margins = logits.map((logit, index) => logit - runs[runOfPair[index]].cut);
  switch (order) {
    case 'worst':
      return margins.map((margin, index) => (pairs[index].label === 1 ? margin : -margin));
    case 'unsure':
      return margins.map(Math.abs);
    case 'highest':
      return logits.map((logit) => -logit);
    case 'lowest':
      return logits;
    case 'file':
      return logits.map((_, index) => index);
  }
}

export function findPairs(sheet: OpenSheet, filter: PairFilter, range: RowRange): PairPage {
  const { outcomes, slices, search, order } = filter;
  const { pairs, repeats, masks } = sheet;
  const [{ predicted }] = repeats;
  const labels = remembered(sheet, 'labels', null, () => Uint32Array.from(pairs, (pair) => Number(pair.label)));
  const sorted = remembered(sheet, 'sorted', order, () => ascendingOrder(sortKeys(sheet, order)));

  // Searched in the file's order, which reads memory in sequence.
  const isFound = remembered(sheet, 'found', [slices, search], () => {
    const matches = searcher(sheet, search);
    return labels.map((_, index) => Number(((masks?.[index] ?? 0) & slices) === slices && matches(index)));
  });
  const shown = remembered(sheet, 'shown', filter, () => {
    const isWanted = OUTCOMES.map((outcome) => outcomes.length === 0 || outcomes.includes(outcome));
    return sorted.filter((index) => isFound[index] && isWanted[2 * labels[index] + predicted[index]]);
  });
  const page = pageOf(shown, range, (index) => pairRow(pairs, repeats, index));
  return { ...page, confusion: confusionOf(predicted, labels, isFound) };
}

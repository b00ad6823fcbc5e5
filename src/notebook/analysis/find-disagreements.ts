import { disagreements, mcNemar } from '../../stats/mcnemar';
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

export interface DisagreementFilter {
  /** Two of the sheet's repeats. */
  between: [number, number];
  /** Which of the two is right. */
  right: 'either' | 'first' | 'second';
  search: string;
}

export interface DisagreementPage extends Page<PairRow> {
  onlyFirst: number;
  onlySecond: number;
  /** McNemar's p. Null for ranking sets, whose pairs are not independent. */
  p: number | null;
}

/** The pairs that two runs answer differently, with the widest gap between their logits first. */
export function findDisagreements(sheet: OpenSheet, filter: DisagreementFilter, range: RowRange): DisagreementPage {
  const { pairs } = sheet;
  const [first, second] = filter.between.map((place) => sheet.repeats[place]);
  const isFirstRight = (index: number): boolean => first.predicted[index] === pairs[index].label;
  const all = remembered(sheet, 'disagreements', filter.between, () => {
    const labels = pairs.map((pair) => Number(pair.label));
    const gap = (index: number): number => Math.abs(first.logits[index] - second.logits[index]);
    return Uint32Array.from(disagreements(first, second, labels).flat()).sort((a, b) => gap(b) - gap(a) || a - b);
  });
  const shown = remembered(sheet, 'shown', filter, () => {
    const matches = searcher(sheet, filter.search);
    const isWanted = (index: number): boolean =>
      filter.right === 'either' || isFirstRight(index) === (filter.right === 'first');
    return all.filter((index) => isWanted(index) && matches(index));
  });

  const onlyFirst = remembered(sheet, 'first right', filter.between, () => all.filter(isFirstRight)).length;
  const onlySecond = all.length - onlyFirst;
  const p = sheet.hasSets ? null : mcNemar(onlyFirst, onlySecond);
  return { ...pageOf(shown, range, (index) => pairRow(pairs, [first, second], index)), onlyFirst, onlySecond, p };
}

import type { Table } from '../../../figures/figure';
import type { PairRow, RowRange } from '../../../notebook/analysis/answer-sheet';

export const ALL_ROWS: RowRange = { start: 0, end: Number.MAX_SAFE_INTEGER };

/** `runs` has a title for each of a row's answers. */
export function pairsTable(title: string, runs: readonly string[], rows: readonly PairRow[]): Table {
  return {
    kind: 'table',
    title,
    columns: [
      ...['First', 'Second', 'Label', 'Score'].map((name) => ({ title: name })),
      ...runs.flatMap((run) => [{ title: `${run}: output`, digits: 3 }, { title: `${run}: answer` }]),
    ],
    rows: rows.map(({ first, second, label, score, answers }) => [
      first,
      second,
      label,
      score,
      ...answers.flatMap(({ output, predicted }) => [output, predicted]),
    ]),
  };
}

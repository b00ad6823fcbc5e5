import { expect, test } from 'vitest';
import { addCell, createCell } from '../../../src/notebook/edit';

test('a new Compare cell leaves out Train cells that are scored on other pairs', () => {
  const [data, other] = [createCell('data', 'Data'), createCell('data', 'Other')];
  const trains = [
    createCell('train', 'Same', { folds: 2 }, { data: [data] }),
    createCell('train', 'No folds', {}, { data: [data] }),
    createCell('train', 'Other data', { folds: 2 }, { data: [other] }),
    createCell('train', 'Last', { folds: 2 }, { data: [data] }),
  ];
  const { cells } = addCell({ title: '', cells: [data, other, ...trains] }, 'compare');
  expect(cells.at(-1).inputs.train).toEqual([trains[0].id, trains[3].id]);
});

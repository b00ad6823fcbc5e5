import { expect, test } from 'vitest';
import { newVariant } from '../../../src/notebook/cells/train';
import type { Draft, Notebook } from '../../../src/notebook/document';
import {
  changeInput,
  changeSettings,
  collapseCell,
  deleteCell,
  duplicateCell,
  moveCell,
  renameCell,
} from '../../../src/notebook/edit';
import { planAll, planCell } from '../../../src/notebook/plan';
import { storeOn } from '../../../src/notebook/shelf';
import { branches, memoryShelf, pretendToRun, readResults } from './support';

async function ran() {
  const cells = branches();
  const store = storeOn(memoryShelf());
  const notebook = await pretendToRun(cells.notebook, store);
  /** The reasons of the cells that are not fresh, by name. */
  async function reasons(draft: Draft, base: Notebook = notebook) {
    const results = await readResults({ ...base, ...draft }, store);
    const unfresh = draft.cells.filter(({ id }) => results.get(id)?.status !== 'fresh');
    return Object.fromEntries(unfresh.map(({ id, name }) => [name, results.get(id)?.reasons]));
  }
  return { ...cells, store, notebook, reasons };
}

test('a change marks exactly its dependants, and each names the change', async () => {
  const { notebook, pretrain, reasons } = await ran();
  expect(await reasons(changeSettings(notebook, pretrain, { seed: 5 }))).toEqual({
    'Language model': ['Seed changed from 1 to 5.'],
    Warm: ['Seed changed from 1 to 5 in "Language model".'],
    Bundle: ['Seed changed from 1 to 5 in "Language model".'],
  });
});

test('a reason names a nested setting, a list and a changed input', async () => {
  const { notebook, cold, bundle, pretrain, reasons } = await ran();
  const variants = [newVariant({ settings: { epochs: 3 } })];
  expect(await reasons(changeSettings(notebook, cold, { variants, seeds: [2, 3] }))).toEqual({
    Cold: ['Models (epochs) changed from its default to 3.', 'Seeds changed from 2 to 2, 3.'],
  });
  expect(await reasons(changeInput(notebook, bundle.id, 'train', [cold.id]))).toEqual({
    Bundle: ['Model is now "Cold".'],
  });
  expect(await reasons(deleteCell(notebook, pretrain.id))).toEqual({
    Warm: ['Start from is now empty.'],
    Bundle: ['Start from is now empty in "Warm".'],
  });
});

test('a cell stays stale, with the first cause, after its input has run again', async () => {
  const { notebook, pretrain, warm, store, reasons } = await ran();
  const edited = { ...notebook, ...changeSettings(notebook, pretrain, { seed: 5 }) };
  const { history } = await pretendToRun({ ...edited, cells: edited.cells.slice(0, 3) }, store);
  expect((await reasons({ ...edited, history } as Notebook))[warm.name]).toEqual([
    'Seed changed from 1 to 5 in "Language model".',
  ]);
});

test('names, order, collapsing, notes and copies make nothing stale', async () => {
  const { notebook, data, cold, notes, warm, reasons } = await ran();
  let draft = renameCell(notebook, data.id, 'Other');
  draft = collapseCell(moveCell(draft, cold.id, 2), warm.id, true);
  draft = duplicateCell(changeSettings(draft, notes, { markdown: 'New' }), warm.id);
  expect(await reasons(draft)).toEqual({});
});

test('going back brings the earlier outputs back, with nothing to run', async () => {
  const { notebook, pretrain, store } = await ran();
  const before = await readResults(notebook, store);
  const second = await pretendToRun({ ...notebook, ...changeSettings(notebook, pretrain, { seed: 5 }) }, store);
  expect(await readResults(second, store)).not.toEqual(before);
  const back = { ...second, ...changeSettings(second, pretrain, { seed: 1 }) };
  expect(await readResults(back, store)).toEqual(before);
  expect(planAll(back, before)).toEqual([]);
});

test('a plan holds only what is needed, in order', async () => {
  const { notebook, pretrain, warm, cold, store } = await ran();
  const edited = { ...notebook, ...changeSettings(notebook, pretrain, { seed: 5 }) };
  const results = await readResults(edited, store);
  expect(planAll(edited, results).map(({ name }) => name)).toEqual(['Language model', 'Warm', 'Bundle']);
  expect(planCell(edited, results, warm.id).map(({ name }) => name)).toEqual(['Language model', 'Warm']);
  expect(planCell(edited, results, cold.id)).toEqual([]);
});

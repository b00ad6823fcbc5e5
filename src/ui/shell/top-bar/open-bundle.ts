import type { Draft } from '../../../notebook/document';
import { addCell, changeSettings, createCell, freeName, renameCell } from '../../../notebook/edit';
import { lab } from '../../state/lab';
import { revealCell } from '../../state/reveal';

/** A Train cell needs data, even when it only holds a model. */
function withData(draft: Draft): Draft {
  return draft.cells.some((cell) => cell.type === 'data') ? draft : addCell(draft, 'data');
}

/** Adds a Train cell that holds the bundle's model, and an Inspect cell that shows it. */
export async function openBundle(file: File): Promise<void> {
  const bundle = await lab().query(createCell('train', file.name), 'importBundle', { file });
  lab().edit((draft) => {
    const added = addCell(withData(draft), 'train');
    const { id } = added.cells[added.cells.length - 1];
    const taken = draft.cells.map((cell) => cell.name);
    const named = renameCell(added, id, freeName('Imported model', taken));
    return addCell(changeSettings(named, { id, type: 'train' }, { bundle }), 'inspect');
  });
  const [train, inspect] = lab().store.getState().notebook.cells.slice(-2);
  revealCell(train.id);
  await lab().run(train.id);
  await lab().run(inspect.id);
}

import { addCell, changeSettings, createCell, freeName, renameCell } from '../../../notebook/edit';
import { lab } from '../../state/lab';
import { revealCell } from '../../state/reveal';

/** Adds a Train cell that holds the bundle's model, and an Inspect cell that shows it. */
export async function openBundle(file: File): Promise<void> {
  const bundle = await lab().query(createCell('train', file.name), 'importBundle', { file });
  lab().edit((draft) => {
    const added = addCell(draft, 'train');
    const { id } = added.cells[draft.cells.length];
    const name = freeName(
      'Imported model',
      draft.cells.map((cell) => cell.name),
    );
    return addCell(renameCell(changeSettings(added, { id, type: 'train' }, { bundle }), id, name), 'inspect');
  });
  const [train, inspect] = lab().store.getState().notebook.cells.slice(-2);
  revealCell(train.id);
  await lab().run(train.id);
  await lab().run(inspect.id);
}

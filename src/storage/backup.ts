import { checkArchiveSize, readArchive, writeArchive } from '../notebook/archive';
import type { Notebook } from '../notebook/document';
import { freeName, newId } from '../notebook/edit';
import { fileStem } from '../notebook/file-name';
import { shownRoots } from '../notebook/reachable';
import { withLog } from '../notebook/results';
import type { Database, Transaction } from './database';
import { readContents } from './housekeeping';
import { isSameDraft, notebookOf, writeNotebook } from './notebooks';
import { databaseShelf, readCatalogue, writeRecord } from './records';

async function archiveFile(
  database: Database,
  notebooks: Notebook[],
  ids: Iterable<string>,
  stem: string,
): Promise<File> {
  const blob = await writeArchive(notebooks, ids, databaseShelf(database));
  return new File([blob], `${stem}.plab`, { type: blob.type });
}

export async function exportNotebook(database: Database, notebook: Notebook): Promise<File> {
  const catalogue = await database.read(['records'], readCatalogue);
  return archiveFile(database, [notebook], shownRoots(notebook, catalogue), fileStem(notebook.title));
}

/** The open notebook is taken as the page has it, so that a backup also rescues edits that a full disk refused. */
export async function backUp(database: Database, open: Notebook): Promise<File> {
  const { rows, catalogue } = await database.read(['notebooks', 'runs', 'records'], readContents);
  const others = rows.filter(({ id }) => id !== open.id).map(notebookOf);
  const day = new Date().toISOString().slice(0, 10);
  return archiveFile(database, [open, ...others], catalogue.keys(), `paraphrase-lab-backup-${day}`);
}

/** A notebook that is here already and differs comes in beside it, as a copy. Gives the id that it has here. */
async function addNotebook(transaction: Transaction, notebook: Notebook): Promise<string> {
  const rows = await transaction.objectStore('notebooks').getAll();
  const row = rows.find(({ id }) => id === notebook.id);
  const stored = row && notebookOf(row);
  if (stored && isSameDraft(stored, notebook)) {
    await writeNotebook(transaction, { notebook: withLog(stored, notebook), revision: row.revision });
    return notebook.id;
  }
  const id = row ? newId() : notebook.id;
  const titles = rows.map(({ title }) => title);
  await writeNotebook(transaction, {
    notebook: { ...notebook, id, title: freeName(notebook.title, titles) },
    revision: 1,
  });
  return id;
}

/** Adds a notebook file or a backup in one transaction, replacing nothing. Gives the id of its first notebook. */
export async function importFile(database: Database, file: File): Promise<string> {
  checkArchiveSize(file.name, file.size);
  const { notebooks, records } = readArchive(new Uint8Array(await file.arrayBuffer()), file.name);
  return database.write(['notebooks', 'records', 'chunks'], async (transaction) => {
    const catalogue = await readCatalogue(transaction);
    for (const record of records) if (!catalogue.has(record.info.id)) await writeRecord(transaction, record);
    const ids: string[] = [];
    for (const notebook of notebooks) ids.push(await addNotebook(transaction, notebook));
    return ids[0];
  });
}

import type { Page } from '@playwright/test';

export interface StoredRecord {
  id: string;
  kind: string;
  name: string;
  /** Of its bytes; only for a model. */
  hash: string | null;
  /** The epochs that a checkpoint has finished. */
  epoch: number | null;
  /** All of its bytes are there, and so is every record that it points at. */
  whole: boolean;
}

/** Reads the database directly, in one transaction, without any of the app's code. */
export function storedRecords(page: Page, kinds?: string[]): Promise<StoredRecord[]> {
  return page.evaluate(async (kinds) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const database = await result(indexedDB.open('paraphrase-lab'));
    const transaction = database.transaction(['records', 'chunks']);
    const infos = await result(transaction.objectStore('records').getAll());
    const wanted = infos.filter(({ kind }) => kinds?.includes(kind) ?? true);
    const chunksOf = ({ id }) =>
      result(transaction.objectStore('chunks').getAll(IDBKeyRange.bound([id, 0], [id, 1e9])));
    const blobs = (await Promise.all(wanted.map(chunksOf))).map((chunks) => new Blob(chunks));
    database.close();
    const records = wanted.map(async ({ id, kind, name, size, refs }, index) => {
      const blob = blobs[index];
      const digest = kind === 'model' && (await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
      const position = kind === 'checkpoint' && (await blob.slice(0, 1000).text()).match(/"epoch":(\d+)/);
      return {
        id,
        kind,
        name,
        hash: digest ? new Uint32Array(digest).join('-') : null,
        epoch: position ? Number(position[1]) : null,
        whole: blob.size === size && refs.every((ref) => infos.some((info) => info.id === ref)),
      };
    });
    return Promise.all(records);
  }, kinds);
}

/** The hash of each trained model's stored bytes, by its name. */
export async function storedModels(page: Page): Promise<Record<string, string | null>> {
  return Object.fromEntries((await storedRecords(page, ['model'])).map(({ name, hash }) => [name, hash]));
}

/** A Data cell, on the built-in sample unless `data` says otherwise, and a Train cell. */
export function trainingNotebook(train: object, data: object = {}): object {
  const cells = [
    { id: 'data', type: 'data', name: 'Data', settings: data, collapsed: !('source' in data) },
    { id: 'train', type: 'train', name: 'Train', settings: train, inputs: { data: ['data'] } },
  ];
  return { id: 'trial', title: 'Trial', cells };
}

/** Presses a button of the storage dialog. */
export async function doChore(page: Page, name: string): Promise<void> {
  if (!(await page.getByRole('dialog').isVisible())) await page.getByRole('button', { name: /^Storage/ }).click();
  await page.getByRole('dialog').getByRole('button', { name }).click();
  if (name === 'Free space') await page.getByRole('button', { name: 'Delete them' }).click();
}

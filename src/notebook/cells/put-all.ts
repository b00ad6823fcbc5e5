import type { CellType } from '../cell-kind';
import type { CellContext } from '../context';
import type { RecordLabel, RecordRef } from '../store';

/** Stores the records of one import. After a failure or a cancellation, none that it added is left. */
export async function putAll<Value>(
  { store, breathe }: Pick<CellContext<CellType>, 'store' | 'breathe'>,
  records: [RecordLabel, Value][],
): Promise<RecordRef<Value>[]> {
  const refs: RecordRef<Value>[] = [];
  const added: string[] = [];
  try {
    for (const [label, value] of records) {
      await breathe();
      const isNew = !(await store.has(label.id));
      refs.push(await store.put(label, value));
      if (isNew) added.push(label.id);
    }
    await breathe();
  } catch (error) {
    for (const id of added) await store.delete(id);
    throw error;
  }
  return refs;
}

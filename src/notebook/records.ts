import { InputError } from '../base/errors';
import { hashBytes } from '../base/hash';
import type { RecordKind, RecordRef, Store } from './store';

/** Keeps a user's file under the hash of its content. */
export function putFile(
  store: Store,
  kind: RecordKind,
  name: string,
  bytes: Uint8Array,
): Promise<RecordRef<Uint8Array>> {
  return store.put({ id: `file/${hashBytes(bytes)}`, kind, name }, bytes);
}

export async function readRecord<Value>(store: Store, ref: RecordRef<Value>): Promise<Value> {
  const value = await store.get<Value>(ref.recordId);
  if (value !== undefined) return value;
  throw new InputError(`"${ref.name}" is no longer stored. Add it again, or run the cell that made it.`);
}

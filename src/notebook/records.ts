import { InputError } from '../base/errors';
import { hashBytes } from '../base/hash';
import type { RecordLabel, RecordRef, Store } from './store';

/** A user's file is kept under the hash of its content. */
export function datasetLabel(name: string, bytes: Uint8Array): RecordLabel {
  return { id: `file/${hashBytes(bytes)}`, kind: 'dataset', name };
}

export async function readRecord<Value>(store: Store, ref: RecordRef<Value>): Promise<Value> {
  const value = await store.get<Value>(ref.recordId);
  if (value !== undefined) return value;
  throw new InputError(`"${ref.name}" is no longer stored. Add it again, or run the cell that made it.`);
}

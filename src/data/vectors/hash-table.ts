import { hashBytes, hashValue } from '../../base/hash';

/** Depends on the words and values alone, so a table keeps its hash when its file is renamed or compressed. */
export function hashTable(words: readonly string[], values: Float32Array): string {
  return hashValue([words, hashBytes(new Uint8Array(values.buffer, values.byteOffset, values.byteLength))]);
}

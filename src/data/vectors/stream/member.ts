import type { InputError } from '../../../base/errors';
import { BLOCK_BYTES, type ByteReader } from './byte-reader';

// Archives are read from the front in one pass, since a vector file may be far larger than the memory.

export interface StreamedMember {
  path: string;
  /** Can be read until the next member is asked for. What is left unread is passed over without unpacking. */
  chunks: AsyncIterable<Uint8Array>;
}

/** Each call carries on from where the last one stopped. */
export type Remainder = () => AsyncGenerator<Uint8Array>;

export function nextBytes(reader: ByteReader, size: number, fault: InputError): Remainder {
  let left = size;
  return async function* () {
    while (left > 0) {
      const block = await reader.take(Math.min(left, BLOCK_BYTES));
      if (block.length === 0) throw fault;
      left -= block.length;
      yield block;
    }
  };
}

import { InputError } from '../../base/errors';
import { gunzipChunks } from './inflate';
import { hasSignature } from './signatures';

// What is common to archives that are held in memory (pairs) and those that are read in one pass (vectors).

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const MAX_NESTING = 4;
export const TAR_BLOCK = 512;

export function nestedTooDeep(name: string): InputError {
  return new InputError(`${name} has archives nested more than ${MAX_NESTING} deep. Unpack it first.`);
}

export function isTar(head: Uint8Array): boolean {
  return hasSignature(head, 'ustar\0', 257) || hasSignature(head, 'ustar  \0', 257);
}

/** The size is NaN in a damaged header. */
export function parseTarHeader(header: Uint8Array): { path: string; size: number; type: string; isFile: boolean } {
  const field = (at: number, length: number): string =>
    new TextDecoder().decode(header.subarray(at, at + length)).split('\0')[0];
  const type = field(156, 1);
  return { path: field(0, 100), size: Number.parseInt(field(124, 12), 8), type, isFile: type === '' || type === '0' };
}

const ENCRYPTED = 1;
const METHOD = { stored: 0, deflated: 8 };
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, METHOD.deflated, 0, 0, 0, 0, 0, 0, 0xff);

export function checkZipEntry(flags: number, method: number, name: string): void {
  if (flags & ENCRYPTED) throw new InputError(`${name} is protected by a password. Unpack it first.`);
  if (method !== METHOD.stored && method !== METHOD.deflated) {
    throw new InputError(`${name} is packed by a zip method other than deflate. Unpack it first.`);
  }
}

/** RFC 1951 §3.2.4: a flag for the last block, then a length and its complement before the bytes themselves. */
async function* asDeflateBlocks(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += 0xffff) {
      const piece = chunk.subarray(at, at + 0xffff);
      yield Uint8Array.of(0, piece.length, piece.length >> 8, ~piece.length, ~piece.length >> 8);
      yield piece;
    }
  }
  yield Uint8Array.of(1, 0, 0, 0xff, 0xff);
}

/** Unpacks an entry as a gzip stream, so that the checksum and size in `trailer` get checked. */
export function unzipChunks(
  packed: Chunks,
  method: number,
  trailer: Uint8Array,
  name: string,
): AsyncGenerator<Uint8Array> {
  async function* asGzip(): AsyncGenerator<Uint8Array> {
    yield GZIP_HEADER;
    yield* method === METHOD.stored ? asDeflateBlocks(packed) : packed;
    yield trailer;
  }
  return gunzipChunks(asGzip(), name, 'zip');
}

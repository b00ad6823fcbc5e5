import type { InputError } from '../../../base/errors';
import { checkZipEntry, unzipChunks } from '../../files/archive-entries';
import { damaged } from '../../files/inflate';
import { hasSignature } from '../../files/signatures';
import { BLOCK_BYTES, type ByteReader, drain, viewOf } from './byte-reader';
import { nextBytes, type Remainder, type StreamedMember } from './member';

// The layout is that of PKWARE's APPNOTE §4.3. fflate's streaming reader checks no checksum, and takes any four bytes
// that look like a signature for the end of an entry, which in a gigabyte happens by chance.

export const ZIP_ENTRY = 'PK\x03\x04';
const DIRECTORY = 'PK\x01\x02';
const DESCRIPTOR = 'PK\x07\x08';
const HEADER_BYTES = 30;
const LONGEST_DESCRIPTOR = 24;
const ZIP64_FIELD = 1;
const SIZES_FOLLOW = 8;

interface Content {
  packed: Remainder;
  /** The checksum and the low half of the unpacked size, four bytes each. Filled by the time `packed` ends. */
  trailer: Uint8Array;
}

/** The unpacked and packed sizes, eight bytes each, of an entry that may pass 4 GB. */
function zip64Sizes(extra: Uint8Array): Uint8Array | undefined {
  const view = viewOf(extra);
  for (let at = 0; at + 20 <= extra.length; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) === ZIP64_FIELD) return extra.subarray(at + 4, at + 20);
  }
  return undefined;
}

function sizedContent(reader: ByteReader, header: Uint8Array, extra: Uint8Array, fault: InputError): Content {
  const wide = zip64Sizes(extra);
  const size = wide ? Number(viewOf(wide).getBigUint64(8, true)) : viewOf(header).getUint32(18, true);
  const unpackedSize = wide?.subarray(0, 4) ?? header.subarray(22, 26);
  return {
    packed: nextBytes(reader, size, fault),
    trailer: Uint8Array.of(...header.subarray(14, 18), ...unpackedSize),
  };
}

/** A true descriptor states the number of bytes that came before it. */
function findDescriptor(block: Uint8Array, bytesBefore: number): number {
  const first = DESCRIPTOR.charCodeAt(0);
  for (let at = block.indexOf(first); at >= 0 && at + LONGEST_DESCRIPTOR <= block.length; ) {
    const statesItsPlace = viewOf(block).getUint32(at + 8, true) === (bytesBefore + at) % 2 ** 32;
    if (statesItsPlace && hasSignature(block, DESCRIPTOR, at)) return at;
    at = block.indexOf(first, at + 1);
  }
  return -1;
}

/** An entry whose checksum and sizes follow its data, as macOS and other streaming writers leave them. */
function describedContent(reader: ByteReader, fault: InputError): Content {
  const trailer = new Uint8Array(8);
  let passed = 0;
  let ended = false;
  async function* packed(): AsyncGenerator<Uint8Array> {
    while (!ended) {
      const block = await reader.peek(BLOCK_BYTES + LONGEST_DESCRIPTOR);
      const at = findDescriptor(block, passed);
      ended = at >= 0;
      if (!ended && block.length <= BLOCK_BYTES) throw fault;
      const data = await reader.take(ended ? at : BLOCK_BYTES);
      passed += data.length;
      if (ended) {
        const isWide = !hasSignature(block, ZIP_ENTRY, at + 16) && !hasSignature(block, DIRECTORY, at + 16);
        const descriptor = await reader.take(isWide ? LONGEST_DESCRIPTOR : 16);
        trailer.set([...descriptor.subarray(4, 8), ...descriptor.subarray(isWide ? 16 : 12).subarray(0, 4)]);
      }
      yield data;
    }
  }
  return { packed, trailer };
}

export async function* streamZip(reader: ByteReader, name: string): AsyncGenerator<StreamedMember> {
  const fault = damaged(name, 'zip');
  while (!hasSignature(await reader.peek(4), DIRECTORY)) {
    const header = await reader.take(HEADER_BYTES);
    if (header.length < HEADER_BYTES || !hasSignature(header, ZIP_ENTRY)) throw fault;
    const [flags, method, pathLength, extraLength] = [6, 8, 26, 28].map((at) => viewOf(header).getUint16(at, true));
    checkZipEntry(flags, method, name);
    const path = new TextDecoder().decode(await reader.take(pathLength));
    const extra = await reader.take(extraLength);
    const content = flags & SIZES_FOLLOW ? describedContent(reader, fault) : sizedContent(reader, header, extra, fault);
    yield { path, chunks: unzipChunks(content.packed(), method, content.trailer, name) };
    await drain(content.packed());
  }
}

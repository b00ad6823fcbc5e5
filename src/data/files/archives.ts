import { Deflate } from 'fflate';
import { InputError } from '../../base/errors';
import { checkFileSize } from '../limits';
import { damaged, gunzip } from './inflate';

export interface Member {
  name: string;
  /** When unpacked. */
  size: number;
  read(): Promise<Uint8Array>;
}

const utf8 = new TextDecoder();

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const STORED = 0;
const DEFLATED = 8;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff);

/** The central directory, as in PKWARE's APPNOTE §4.3. It is read here because fflate does not give the checksums. */
export function zipMembers(bytes: Uint8Array, name: string): Member[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const short = (at: number): number => (at + 2 <= bytes.length ? view.getUint16(at, true) : fail());
  const long = (at: number): number => short(at) + short(at + 2) * 65_536;
  const fail = (): never => {
    throw damaged(name, 'zip or xlsx');
  };

  async function readEntry(entry: number): Promise<Uint8Array> {
    const method = short(entry + 10);
    if (short(entry + 8) & 1) throw new InputError(`${name} is protected by a password. Unpack it first.`);
    if (method !== STORED && method !== DEFLATED) {
      throw new InputError(`${name} is packed by a zip method other than deflate. Unpack it first.`);
    }
    checkFileSize(name, long(entry + 24));
    const local = long(entry + 42);
    const start = local + 30 + short(local + 26) + short(local + 28);
    const packed = bytes.subarray(start, start + long(entry + 20));
    // As a gzip stream, with the entry's checksum and size for a trailer, both get checked.
    const trailer = [bytes.subarray(entry + 16, entry + 20), bytes.subarray(entry + 24, entry + 28)];
    return gunzip([GZIP_HEADER, ...(method === STORED ? asDeflateBlocks(packed) : [packed]), ...trailer], name, 'zip');
  }

  let end = bytes.length - 22;
  while (end >= 0 && view.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  if (end < 0) fail();
  const members: Member[] = [];
  for (let at = long(end + 16), left = short(end + 10); left > 0; left--) {
    const entry = at;
    if (long(entry) !== DIRECTORY_ENTRY) fail();
    const nameEnd = entry + 46 + short(entry + 28);
    const path = utf8.decode(bytes.subarray(entry + 46, nameEnd)).replaceAll('\\', '/');
    members.push({ name: path, size: long(entry + 24), read: () => readEntry(entry) });
    at = nameEnd + short(entry + 30) + short(entry + 32);
  }
  return members;
}

function asDeflateBlocks(bytes: Uint8Array): Uint8Array[] {
  const blocks: Uint8Array[] = [];
  new Deflate({ level: 0 }, (block) => blocks.push(block)).push(bytes, true);
  return blocks;
}

const TAR_BLOCK = 512;

/** The regular files of a POSIX tar archive, which is how STS benchmark and PAWS are published. */
export function tarMembers(bytes: Uint8Array, name: string): Member[] {
  const field = (at: number, length: number): string => utf8.decode(bytes.subarray(at, at + length)).split('\0')[0];
  const members: Member[] = [];
  for (let at = 0; bytes[at]; ) {
    const size = Number.parseInt(field(at + 124, 12), 8);
    const start = at + TAR_BLOCK;
    if (!(size >= 0 && start + size <= bytes.length)) throw damaged(name, 'tar');
    if (['', '0'].includes(field(at + 156, 1))) {
      members.push({ name: field(at, 100), size, read: async () => bytes.subarray(start, start + size) });
    }
    at = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return members;
}

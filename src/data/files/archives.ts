import { checkFileSize } from '../limits';
import { checkZipEntry, parseTarHeader, TAR_BLOCK, unzipChunks } from './archive-entries';
import { damaged } from './inflate';
import { collectBytes } from './streams';

export interface Member {
  name: string;
  /** When unpacked. */
  size: number;
  read(): Promise<Uint8Array>;
}

const utf8 = new TextDecoder();

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;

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
    checkZipEntry(short(entry + 8), method, name);
    checkFileSize(name, long(entry + 24));
    const local = long(entry + 42);
    const start = local + 30 + short(local + 26) + short(local + 28);
    const packed = bytes.subarray(start, start + long(entry + 20));
    const trailer = Uint8Array.of(...bytes.subarray(entry + 16, entry + 20), ...bytes.subarray(entry + 24, entry + 28));
    return collectBytes(unzipChunks([packed], method, trailer, name), name);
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

/** A path of over 100 bytes comes in an entry before its file's: of type `L` from GNU tar, and `x` from others. */
const LONG_PATHS: Partial<Record<string, RegExp>> = { L: /^([^\0]+)/, x: /^\d+ path=(.+)/m };

/** The regular files of a POSIX tar archive, which is how STS benchmark and PAWS are published. */
export function tarMembers(bytes: Uint8Array, name: string): Member[] {
  const members: Member[] = [];
  let longPath: string | undefined;
  for (let at = 0; bytes[at]; ) {
    const { path, size, type, isFile } = parseTarHeader(bytes.subarray(at, at + TAR_BLOCK));
    const start = at + TAR_BLOCK;
    if (!(size >= 0 && start + size <= bytes.length)) throw damaged(name, 'tar');
    const content = bytes.subarray(start, start + size);
    if (isFile) members.push({ name: longPath ?? path, size, read: async () => content });
    longPath = LONG_PATHS[type]?.exec(utf8.decode(content))?.[1];
    at = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return members;
}

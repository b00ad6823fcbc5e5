import { unzipSync, type Zippable, zipSync } from 'fflate';
import { InputError, isInputError } from '../../base/errors';
import { type BundleFiles, CONFIG_FILE, checkFileSize, READ_FILES, WEIGHTS_FILE } from './files';

/** Fixed, so that the same model always gives the same archive. A ZIP's dates are local, as this one is. */
const MODIFIED = new Date(2000, 0, 1);

const DIRECTORY_ENTRY = { signature: 0x02014b50, bytes: 46, checksumAt: 16 };

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function crc32(bytes: Uint8Array): number {
  let value = -1;
  for (let index = 0; index < bytes.length; index++) value = CRC_TABLE[(value ^ bytes[index]) & 0xff] ^ (value >>> 8);
  return ~value >>> 0;
}

/** The checksums in the directory at the archive's end. fflate ignores them, and a flipped bit is still a weight. */
function storedChecksums(archive: Uint8Array, entries: number): number[] {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const checksums: number[] = [];
  for (let at = archive.length - DIRECTORY_ENTRY.bytes; at >= 0 && checksums.length < entries; at--) {
    if (view.getUint32(at, true) !== DIRECTORY_ENTRY.signature) continue;
    checksums.push(view.getUint32(at + DIRECTORY_ENTRY.checksumAt, true));
  }
  return checksums;
}

export function zipBundle(files: BundleFiles): Uint8Array<ArrayBuffer> {
  const entries: Zippable = {};
  // Floats barely compress, and trying would take seconds.
  for (const [name, bytes] of files) entries[name] = [bytes, { level: name === WEIGHTS_FILE ? 0 : 6, mtime: MODIFIED }];
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

function listEntries(archive: Uint8Array): { name: string; size: number }[] {
  const entries: { name: string; size: number }[] = [];
  unzipSync(archive, {
    filter: ({ name, originalSize }) => {
      // A damaged count of entries could otherwise run into the billions.
      if (entries.length * DIRECTORY_ENTRY.bytes > archive.length) throw new Error('Too many entries.');
      entries.push({ name, size: originalSize });
      return false;
    },
  });
  return entries;
}

function unpack(archive: Uint8Array, zipName: string): BundleFiles {
  const entries = listEntries(archive);
  const configs = entries.filter(({ name }) => name.split(/[/\\]/).at(-1) === CONFIG_FILE);
  if (configs.length === 0) throw new InputError(`${zipName}: it has no ${CONFIG_FILE}, so it is not a trained model.`);
  if (configs.length > 1) throw new InputError(`${zipName}: it holds ${configs.length} models. Zip only one of them.`);
  const folder = configs[0].name.slice(0, -CONFIG_FILE.length);
  const wanted = entries.filter(({ name }) => READ_FILES.some((file) => name === folder + file));
  const names = new Set(wanted.map(({ name }) => name));
  if (names.size < wanted.length) throw new InputError(`${zipName}: it holds two files of the same name.`);
  for (const { name, size } of wanted) checkFileSize(`${zipName}/${name}`, size);

  const checksums = storedChecksums(archive, entries.length);
  const files: BundleFiles = new Map();
  for (const [name, bytes] of Object.entries(unzipSync(archive, { filter: (entry) => names.has(entry.name) }))) {
    if (!checksums.includes(crc32(bytes)))
      throw new InputError(`${zipName}/${name}: it is damaged: its checksum is wrong.`);
    files.set(name.slice(folder.length), bytes);
  }
  return files;
}

/** Unpacks only the files that `readBundle` needs. They may lie in a folder, as when a user zips a result. */
export function unzipBundle(archive: Uint8Array, zipName: string): BundleFiles {
  checkFileSize(zipName, archive.length);
  if (String.fromCharCode(...archive.subarray(0, 2)) !== 'PK') {
    throw new InputError(`${zipName}: it is not a ZIP file. A trained model is a folder, or a ZIP of that folder.`);
  }
  try {
    return unpack(archive, zipName);
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(`${zipName}: this ZIP file is cut off or damaged. Download or export it again.`);
  }
}

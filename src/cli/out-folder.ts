import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../base/errors';
import { errorCodeOf } from './system-error';

export type Files = ReadonlyMap<string, Uint8Array | string>;

/** Resolves once the bytes are on the disk, so that a rename after it never exposes an empty file. */
export async function writeDurably(path: string, content: Uint8Array | string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, 'w');
  try {
    await file.writeFile(content);
    await file.sync();
  } finally {
    await file.close();
  }
}

async function namesIn(folder: string): Promise<string[] | null> {
  try {
    return await readdir(folder);
  } catch (error) {
    if (errorCodeOf(error) === 'ENOENT') return null;
    if (errorCodeOf(error) === 'ENOTDIR') throw new InputError(`${folder}: it is a file, but --out needs a folder.`);
    throw error;
  }
}

/** Call before the work: refuses a folder in which any of `names`, the result's files, would be overwritten. */
export async function checkOutFolder(folder: string, names: readonly string[], force = false): Promise<void> {
  if (folder === '') throw new InputError('--out needs the name of a folder.');
  const clashes = ((await namesIn(folder)) ?? []).filter((name) => names.includes(name));
  if (force || clashes.length === 0) return;
  throw new InputError(
    `${folder} already holds ${clashes.join(', ')}. Add --force to overwrite, or choose another --out.`,
  );
}

/** Writes a result so that a failure leaves none half-written, and touches no other file in the folder. */
export async function writeOutFolder(folder: string, files: Files): Promise<void> {
  const staging = `${folder}.${process.pid}.partial`;
  try {
    for (const [name, content] of files) await writeDurably(join(staging, name), content);
    for (const name of files.keys()) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await rename(join(staging, name), join(folder, name));
    }
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

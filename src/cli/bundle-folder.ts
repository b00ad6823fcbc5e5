import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../base/errors';
import { ALL_FILES, type BundleFiles, checkFileSize, READ_FILES, REQUIRED_FILES } from '../formats/bundle/files';
import { readBundle } from '../formats/bundle/read-bundle';
import { unzipBundle } from '../formats/bundle/zip';
import type { TrainedModel } from '../training/trained-model';
import { checkOutFolder, foundIn, writeOutFolder } from './out-folder';
import { describeSystemError } from './system-error';

async function readLimited(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new InputError(`${path}: it is not an ordinary file.`);
  checkFileSize(path, stats.size);
  return readFile(path);
}

async function readFiles(path: string): Promise<BundleFiles> {
  if (!(await stat(path)).isDirectory()) return unzipBundle(await readLimited(path), path);
  const files: BundleFiles = new Map();
  for (const name of await foundIn(path, READ_FILES)) files.set(name, await readLimited(join(path, name)));
  return files;
}

/** `path` is a folder or a ZIP. */
export async function openBundle(path: string): Promise<TrainedModel> {
  try {
    return readBundle(await readFiles(path), path.replace(/[/\\]+$/, ''));
  } catch (error) {
    const cause = describeSystemError(error);
    throw cause ? new InputError(cause) : error;
  }
}

/** Forcing replaces a model. A README.md or model.py in a folder that holds no model is the user's own. */
export async function checkBundleFolder(folder: string, force = false): Promise<void> {
  const clashes = await foundIn(folder, ALL_FILES);
  if (clashes.length > 0 && !clashes.some((name) => REQUIRED_FILES.includes(name))) {
    throw new InputError(
      `${folder} holds no model, but it has its own ${clashes.join(', ')}, which a model's files would overwrite. ` +
        'Choose another --out.',
    );
  }
  await checkOutFolder(folder, ALL_FILES, force);
}

export async function saveBundle(folder: string, files: BundleFiles, force = false): Promise<void> {
  // Again, because another run may have finished there in the meantime.
  await checkBundleFolder(folder, force);
  const outdated = ALL_FILES.filter((name) => !files.has(name));
  await writeOutFolder(folder, files, outdated);
}

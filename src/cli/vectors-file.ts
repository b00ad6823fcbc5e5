import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { hashTable } from '../data/vectors/hash-table';
import { DEFAULT_KEEP, readVectors, type VectorFile } from '../data/vectors/read-vectors';
import type { VectorTable } from '../data/vectors/word-vectors';
import { printWarnings, withPath } from './data-file';
import { clearStatus, showStatus } from './terminal';

/** Streams the file with its progress shown, and prints its warnings. */
export async function streamVectors(path: string, keep: number, needed: Iterable<string>): Promise<VectorFile> {
  const file = await withPath(path, async () =>
    readVectors(createReadStream(path, { highWaterMark: 1 << 20 }), path, {
      keep,
      needed,
      size: (await stat(path)).size || undefined,
      report({ bytes, size, words }) {
        const share = size ? `${Math.floor((100 * bytes) / size)}%, ` : '';
        showStatus(`Reading ${path}: ${share}${words.toLocaleString('en')} words`);
      },
    }),
  );
  clearStatus();
  printWarnings(path, file.warnings);
  return file;
}

/** Its hash covers only the leading words, so that `pretrain` and `train` agree on a table whatever their data needs. */
export async function readVectorsFile(
  path: string,
  needed: ReadonlySet<string>,
  keep = DEFAULT_KEEP,
): Promise<VectorTable> {
  const { table } = await streamVectors(path, keep, needed);
  if (table.words.length <= keep) return table;
  return { ...table, hash: hashTable(table.words.slice(0, keep), table.values.subarray(0, keep * table.dimensions)) };
}

import { basename } from 'node:path';
import type { Pair } from '../data/dataset';
import { profileSplits } from '../data/profile';
import { tokenise } from '../data/tokens';
import { BUILT_IN_VECTORS_FILE, decodeBuiltInVectors } from '../data/vectors/built-in';
import { prepareVectors, type WordVectors } from '../data/vectors/word-vectors';
import type { TrainingData } from '../training/request';
import { openBundle } from './bundle-folder';
import { type DataFileOptions, readDataFile, readTextFile } from './data-file';
import { readPublicFile } from './package-files';
import { warn } from './terminal';
import { readVectorsFile } from './vectors-file';

interface VectorsChoice {
  vectors?: string;
  keepWords?: number;
}

export interface TrainingFiles extends DataFileOptions, VectorsChoice {
  train: string;
  dev?: string;
  text?: string[];
  init?: string;
}

type Texts = Pick<TrainingData, 'train' | 'dev' | 'text'>;

function wordsOf({ train, dev = [], text = [] }: Texts): Set<string> {
  const words = new Set<string>();
  for (const sentence of [...[...train, ...dev].flatMap(({ first, second }) => [first, second]), ...text]) {
    for (const word of tokenise(sentence)) words.add(word);
  }
  return words;
}

/** A file's vectors, with every word that the texts need, or else the built-in table. */
export async function vectorsFor({ vectors: path, keepWords }: VectorsChoice, texts: Texts): Promise<WordVectors> {
  if (path === undefined) return prepareVectors(decodeBuiltInVectors(await readPublicFile(BUILT_IN_VECTORS_FILE)));
  const table = await readVectorsFile(path, wordsOf(texts), keepWords);
  return prepareVectors({ ...table, name: basename(path) });
}

async function warnOfRecurrence(files: TrainingFiles, train: Pair[], dev: Pair[]): Promise<void> {
  const { recurrences } = await profileSplits(
    [
      [files.train, train],
      [files.dev, dev],
    ],
    async () => {},
  );
  for (const { earlier, later, count } of recurrences) {
    warn(`${later}: ${earlier} also holds ${count} of its ${dev.length} pairs, so dev scores will look too good.`);
  }
}

export async function readTrainingFiles(files: TrainingFiles): Promise<TrainingData> {
  const init = files.init === undefined ? undefined : await openBundle(files.init);
  const train = (await readDataFile(files.train, files)).pairs;
  const dev = files.dev === undefined ? undefined : (await readDataFile(files.dev, files)).pairs;
  if (dev) await warnOfRecurrence(files, train, dev);
  let text: string[] = [];
  for (const path of files.text ?? []) text = text.concat(await readTextFile(path, files));
  const vectors = await vectorsFor(files, { train, dev, text });
  // Without their folders, so that a bundle neither depends on where its data lay nor reveals it.
  const names = { train: basename(files.train), dev: files.dev && basename(files.dev) };
  return { train, dev, text, names, vectors, init };
}

import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Dataset } from '../data/dataset';
import { readDataset } from '../data/read-dataset';
import type { ReadOptions } from '../data/read-options';
import { readSentences } from '../data/read-sentences';

export type DataFileOptions = ReadOptions;

export function withReadOptions(command: Command): Command {
  return command.option('--threshold <score>', 'a score above this is labelled 1', Number);
}

/** Prints the file's warnings. `options` may hold a command's other options too. */
export async function readDataFile(path: string, { threshold }: DataFileOptions = {}): Promise<Dataset> {
  return readDataset(await readFile(path), path, { threshold });
}

/** Prints the file's warnings. */
export async function readTextFile(path: string): Promise<string[]> {
  return (await readSentences(await readFile(path), path)).sentences;
}

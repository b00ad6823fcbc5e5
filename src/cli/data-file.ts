import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../base/errors';
import { numberOf } from '../data/columns/values';
import type { Dataset, Warning } from '../data/dataset';
import { collectBytes } from '../data/files/streams';
import { checkFileSize } from '../data/limits';
import { continueReading } from '../data/read-dataset';
import { type ColumnChoice, FORMATS, type ReadOptions, ROLES, readOptionsSchema } from '../data/read-options';
import { readSentences } from '../data/read-sentences';
import { AmbiguityError, type Layout, startReading } from '../data/reading';
import { describeSystemError } from './system-error';
import { warn } from './terminal';

/** A command's options, which may hold others too. */
export type DataFileOptions = ReadOptions;

const WARNINGS_SHOWN = 20;
const COLUMNS_FORM = 'FIRST,SECOND[,LABEL], or ROLE=COLUMN with the roles first, second, label, score and set';

function parseColumns(text: string): ColumnChoice {
  const choice: ColumnChoice = {};
  for (const [position, item] of text.split(',').entries()) {
    const named = ROLES.find((role) => item.trim().startsWith(`${role}=`));
    const role = named ?? ROLES[position];
    const column = item.trim().slice(named ? named.length + 1 : 0);
    const isSentence = role === 'first' || role === 'second';
    if ((!named && position > 2) || role in choice || (isSentence && column === '')) {
      throw new InvalidArgumentError(`Give ${COLUMNS_FORM}.`);
    }
    choice[role] = column || null;
  }
  return choice;
}

function parseThreshold(text: string): number {
  const value = numberOf(text);
  if (value === undefined) throw new InvalidArgumentError('It must be a number.');
  return value;
}

export function withReadOptions(command: Command): Command {
  return command
    .optionsGroup("Reading pairs (each is decided from the file's content unless given):")
    .addOption(new Option('--format <name>', 'the kind of file').choices(FORMATS))
    .option('--columns <list>', `by name or by number from 1: ${COLUMNS_FORM}`, parseColumns)
    .option('--encoding <name>', 'such as utf-8, utf-16le or windows-1252')
    .option('--threshold <score>', 'a score above this is labelled 1', parseThreshold)
    .option('--positive <label>', 'the one label that means a paraphrase')
    .option('--part <name>', 'the file in an archive, or the sheet of a workbook')
    .addOption(new Option('--quotes <kind>', 'what double quotes are').choices(['quoting', 'literal']))
    .option('--header', 'the first row names the columns')
    .option('--no-header', 'the first row is data')
    .option('--sets', 'pairs with one first sentence form a ranking set')
    .option('--no-sets', 'every pair stands alone')
    .optionsGroup('Options:');
}

/** Names the path in a refusal, which some errors of the file system do not. */
export async function withPath<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof AmbiguityError) throw new InputError(`${error.message} Choose with --${error.option}.`);
    const cause = describeSystemError(error, path);
    throw cause ? new InputError(cause) : error;
  }
}

/** Streams, so that a pipe, whose size is not known, also stops at the limit. */
async function readBytes(path: string): Promise<Uint8Array> {
  checkFileSize(path, (await stat(path)).size);
  return collectBytes(createReadStream(path, { highWaterMark: 1 << 20 }), path);
}

export function printWarnings(path: string, warnings: readonly Warning[]): void {
  for (const { line, message } of warnings.slice(0, WARNINGS_SHOWN)) {
    warn(`${path}${line === null ? '' : `, line ${line}`}: ${message}`);
  }
  const more = warnings.length - WARNINGS_SHOWN;
  if (more > 0) warn(`${path}: ${more} more. The --json of \`data\` or \`vectors\` lists them all.`);
}

/** Prints the file's warnings. */
export async function readDataFile(path: string, options: DataFileOptions = {}): Promise<Dataset & { layout: Layout }> {
  const reading = startReading(path, readOptionsSchema.strip().parse(options));
  const dataset = await withPath(path, async () => continueReading(await readBytes(path), reading));
  printWarnings(path, dataset.warnings);
  return { ...dataset, layout: reading.layout };
}

/** Prints the file's warnings. */
export async function readTextFile(path: string, { encoding }: DataFileOptions = {}): Promise<string[]> {
  const text = await withPath(path, async () => readSentences(await readBytes(path), path, { encoding }));
  printWarnings(path, text.warnings);
  return text.sentences;
}

import { InputError } from '../../base/errors';
import type { Warning } from '../dataset';
import { quote } from '../reading';
import { evenSample, shareOf } from '../tally';
import { createDistinctCounter } from './distinct-counter';
import type { EntrySink } from './entries';
import { createKeptRows } from './kept-rows';
import type { VectorLayout } from './layout';
import { MAX_WORD_BYTES, MAX_WORDS } from './limits';
import { tokenForm } from './token-forms';

export interface Selection {
  keep: number;
  needed: ReadonlySet<string>;
}

export interface Collected {
  words: string[];
  values: Float32Array;
  distinctWords: number;
  warnings: Warning[];
}

export interface Collector extends EntrySink {
  entries(): number;
  finish(): Collected;
}

const MAX_WARNINGS = 100;
const SKIPS_BEFORE_GIVING_UP = 1000;

const LEAST_WORDS_TO_JUDGE = 20;
/** Not `/c/en/the`, `the_DET`, `b'the'` or an id. */
const PLAIN_WORD = /^\p{L}[\p{L}\p{M}\p{N}]*$/u;

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const strictUtf8 = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

/** word2vec cuts long words at a byte count, even inside a character. Other bad bytes suggest a Windows editor. */
function decodeFaultyWord(bytes: Uint8Array): string {
  const lossy = utf8.decode(bytes);
  if (/[^\p{ASCII}\ufffd]/u.test(lossy)) return lossy;
  // Without `stream`, Node 20 decodes Windows-1252 as Latin-1.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

function isFinite32(vector: Float32Array): boolean {
  let sum = 0;
  for (let column = 0; column < vector.length; column++) sum += vector[column];
  return Number.isFinite(sum);
}

/** Checks and counts every entry of a file, and keeps the chosen ones. */
export function createCollector({ dimensions, header }: VectorLayout, name: string, selection: Selection): Collector {
  const { keep, needed } = selection;
  const kept = new Set<string>();
  const unserved = new Set(needed);
  // A needed word may bring two rows: "Paris" until "paris" turns up.
  const rows = createKeptRows(dimensions, keep + 2 * needed.size, name);
  const distinct = createDistinctCounter();
  const warnings: Warning[] = [];
  const counts = { usable: 0, skipped: 0, repeated: 0, unlisted: 0 };
  let firstSkip = '';

  const entries = (): number => counts.usable + counts.skipped;

  function warn(line: number | null, message: string): void {
    if (warnings.length >= MAX_WARNINGS) counts.unlisted++;
    else warnings.push({ line, message: line === null ? `Entry ${entries()}: ${message}` : message });
  }

  function refuseIfMostlySkipped(): void {
    if (counts.skipped <= counts.usable) return;
    throw new InputError(`${name}, ${firstSkip}. Most of its entries cannot be used, so the file seems damaged.`);
  }

  function skip(line: number | null, reason: string): void {
    counts.skipped++;
    firstSkip ||= `${line === null ? `entry ${entries()}` : `line ${line}`}: ${reason}`;
    warn(line, `Skipped: ${reason}.`);
    if (counts.skipped > SKIPS_BEFORE_GIVING_UP) refuseIfMostlySkipped();
  }

  function decodeWord(bytes: Uint8Array, line: number | null): string {
    try {
      return strictUtf8.decode(bytes);
    } catch {
      const word = decodeFaultyWord(bytes);
      warn(line, `A word is not valid UTF-8, and was read as ${quote(word)}.`);
      return word;
    }
  }

  function select(word: string, vector: Float32Array, line: number | null): void {
    if (kept.has(word)) {
      counts.repeated++;
      warn(line, `${quote(word)} appears again. Its first vector is used.`);
      return;
    }
    const servesAToken = unserved.size > 0 && unserved.delete(tokenForm(word));
    if (kept.size >= keep && !servesAToken && !needed.has(word)) return;
    kept.add(word);
    rows.add(vector);
  }

  function add(bytes: Uint8Array, vector: Float32Array, line: number | null): void {
    if (bytes.length === 0 || bytes.length > MAX_WORD_BYTES) {
      skip(line, `a word must be 1 to ${MAX_WORD_BYTES} bytes long`);
    } else if (!isFinite32(vector)) {
      skip(line, `the vector of ${quote(utf8.decode(bytes))} has a value that is NaN, infinite or too large`);
    } else if (++counts.usable > MAX_WORDS) {
      throw new InputError(`${name} has more than ${MAX_WORDS.toLocaleString('en')} words. Use the top of the file.`);
    } else {
      const word = decodeWord(bytes, line);
      distinct.add(word);
      select(word, vector, line);
    }
  }

  function finish(): Collected {
    refuseIfMostlySkipped();
    if (counts.usable === 0) throw new InputError(`${name} has a header but no vectors: the file is incomplete.`);
    const distinctWords = distinct.count();
    const repeatedUnkept = counts.usable - distinctWords - counts.repeated;
    const note = (message: string): number => warnings.push({ line: null, message });
    if (counts.unlisted > 0)
      note(`${counts.unlisted} more warnings are not listed. Entries skipped: ${counts.skipped}.`);
    if (repeatedUnkept > 0) note(`Repeated entries among the words that were not kept: ${repeatedUnkept}.`);
    if (header && header.words !== entries()) {
      const advice = header.words > entries() ? ' Unless it was shortened on purpose, download it again.' : '';
      note(`The header promises ${header.words} words, but the file has ${entries()}.${advice}`);
    }
    const words = [...kept];
    if (
      words.length >= LEAST_WORDS_TO_JUDGE &&
      shareOf(evenSample(words, 1000), (word) => PLAIN_WORD.test(word)) < 0.05
    ) {
      note(`Nearly all words have a tag, quotes or no letters, as ${quote(words[0])} has, so few tokens will match.`);
    }
    return { words, values: rows.values(), distinctWords, warnings };
  }

  return { add, skip, warn, entries, finish };
}

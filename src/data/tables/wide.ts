import {
  candidateSuffix,
  isReferenceName,
  isRoleName,
  namesSentences,
  normalName,
  scoreSuffix,
} from '../columns/names';
import { kindOf, SAMPLE_ROWS } from '../columns/values';
import { checkRowCount } from '../limits';
import { type Reading, skip } from '../reading';
import { evenSample } from '../tally';
import { cellsOf, type Row, type Table } from './table';

interface WideLayout {
  reference: number;
  /** A score column of -1 is absent. */
  candidates: { text: number; score: number }[];
}

/** Turns a table with a whole ranking set on each row into one with a candidate on each. Any other is left alone. */
export function lengthenIfWide(table: Table, reading: Reading): Table {
  const wide = byNames(table) ?? byContent(table);
  const columns = ['set', 'reference', 'candidate', 'score'];
  const chosen = Object.values(reading.options.columns ?? {});
  if (!wide || chosen.some((name) => name && !columns.includes(name))) return table;
  const rows: Row[] = [];
  let sets = 0;
  for (const { line, cells } of table.rows) {
    if (cells[wide.reference]) sets++;
    const given = wide.candidates.filter(({ text, score }) => cells[text] || cells[score]);
    if (given.length === 0) skip(reading, line, 'this row has no candidates');
    for (const { text, score } of given) {
      const long = [String(sets), cells[wide.reference], cells[text], cells[score]];
      checkRowCount(reading.name, rows.push({ line, cells: long.map((cell) => cell ?? '') }));
    }
  }
  return { columns, named: true, rows };
}

/** `candidate1`, `score1`, `candidate2`, `score2` and so on, in any order. */
function byNames({ columns }: Table): WideLayout | undefined {
  const reference = columns.findIndex((name) => isReferenceName(name) || /^(sentence|text)$/.test(normalName(name)));
  const scoreSuffixes = columns.map(scoreSuffix);
  const candidates = columns
    .map((name, text) => ({ text, suffix: candidateSuffix(name) ?? '' }))
    .filter(({ suffix }) => suffix !== '')
    .sort((a, b) => a.suffix.localeCompare(b.suffix, 'en', { numeric: true }))
    .map(({ text, suffix }) => ({ text, score: scoreSuffixes.indexOf(suffix) }));
  const scored = candidates.filter(({ score }) => score >= 0).length;
  // Two candidates under one label are a pair or a preference, not a set.
  const isSet =
    scored > 0 ? scored === candidates.length : !columns.some((name) => isRoleName(name) && !isReferenceName(name));
  return reference >= 0 && candidates.length > 1 && isSet ? { reference, candidates } : undefined;
}

const KIND_LETTERS = { prose: 'S', values: 'N', empty: '-', other: '-' };

/** A sentence, then two or more times a sentence and a number, or three or more sentences and as many numbers. */
function byContent({ columns, rows }: Table): WideLayout | undefined {
  const sample = evenSample(rows, SAMPLE_ROWS);
  const kinds = columns.map((_, column) => KIND_LETTERS[kindOf(cellsOf(sample, column))]);
  if (!/^[^S]*S((SN){2,}|S{3,}N+)[^SN]*$/.test(kinds.join(''))) return undefined;
  const [reference, ...texts] = [...kinds.keys()].filter((column) => kinds[column] === 'S');
  const scores = [...kinds.keys()].filter((column) => column > reference && kinds[column] === 'N');
  // `sentence1, sentence2, label, comment, votes` has the same shape, but its names say that it holds pairs.
  const stems = new Set(texts.map((column) => normalName(columns[column]).replace(/\d+$/, '')));
  if (scores.length !== texts.length || (stems.size > 1 && namesSentences(columns))) return undefined;
  return { reference, candidates: texts.map((text, index) => ({ text, score: scores[index] })) };
}

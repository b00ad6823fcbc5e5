import { shareOf } from '../tally';

/** How many rows are looked at to tell what a column holds. */
export const SAMPLE_ROWS = 2000;

const POSITIVE =
  'true t yes y positive pos paraphrase paraphrases para duplicate dup equivalent similar same match relevant correct ja oui si sí wahr vrai verdadero';
const NEGATIVE =
  'false f no n negative neg different dissimilar mismatch irrelevant incorrect unrelated nein non falsch faux falso';
const LABEL_WORDS = new Map<string, 0 | 1>([
  ...POSITIVE.split(' ').map((word) => [word, 1] as const),
  ...NEGATIVE.split(' ').map((word) => [word, 0] as const),
]);
const NEGATION = /^(?:not|non|no)[ _-]?(?:an? )?(.{3,})$/;
/** fastText's `__label__1` and Transformers' `LABEL_1`. */
const LABEL_PREFIX = /^(__label__|LABEL_)(?=.)/;
const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const NO_VALUE = /^(#?n\/?a|nan|null|none|unknown|unlabell?ed|\\N|[-?])$/i;
const LONGEST_VALUE = 40;

/** Takes a decimal comma, full-width digits, the typographic minus and a per cent sign. */
export function numberOf(cell: string): number | undefined {
  if (cell.length > LONGEST_VALUE) return undefined;
  const plain = cell.normalize('NFKC').replace('−', '-').replace(/ ?%$/, '');
  const value = NUMBER.test(plain) ? Number(plain.replace(',', '.')) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** Null is unlabelled, and undefined is a cell that is no binary label. */
export function labelOf(written: string): 0 | 1 | null | undefined {
  const cell = written.replace(LABEL_PREFIX, '');
  const value = numberOf(cell);
  if (cell === '' || value === -1) return null;
  if (value === 0) return 0;
  if (value === 1) return 1;
  if (cell.length > LONGEST_VALUE) return undefined;
  const word = cell.normalize('NFKC').toLowerCase().replace(/\.$/, '');
  return LABEL_WORDS.get(word) ?? (LABEL_WORDS.get(NEGATION.exec(word)?.[1] ?? '') === 1 ? 0 : undefined);
}

/** A word for a missing label or score. Sentences are never tested for these. */
export function meansNoValue(cell: string): boolean {
  return NO_VALUE.test(cell);
}

/** A number or a label. */
export function isValue(cell: string): boolean {
  return numberOf(cell) !== undefined || labelOf(cell) !== undefined;
}

/** Several words, or a few characters of a script that is written without spaces. */
export function isProse(cell: string): boolean {
  return /\S\s+\S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u.test(cell) && /\p{L}/u.test(cell);
}

export type ColumnKind = 'empty' | 'values' | 'prose' | 'other';

export function kindOf(cells: readonly string[]): ColumnKind {
  const filled = cells.filter(Boolean);
  if (filled.length === 0) return 'empty';
  if (shareOf(filled, isValue) >= 0.5) return 'values';
  return shareOf(filled, isProse) >= 0.5 ? 'prose' : 'other';
}

// Lines are parsed as bytes: a large file has a hundred million numbers, and a string for each would be slow.

export const BYTE = { tab: 9, lineFeed: 10, carriageReturn: 13, space: 32 };
const [PLUS, COMMA, MINUS, POINT, ZERO, NINE] = Array.from('+,-.09', (character) => character.charCodeAt(0));

/** A whole number of this many digits, and its power of ten, are exact as doubles, so their quotient rounds rightly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const NOT_FINITE = /^[+-]?(nan|inf|infinity)$/i;
const LONGEST_NUMBER = 64;
const utf8 = new TextDecoder();

function isBlank(byte: number): boolean {
  return byte === BYTE.space || byte === BYTE.tab || byte === BYTE.carriageReturn;
}

function parseUnusualNumber(field: Uint8Array): number | undefined {
  if (field.length > LONGEST_NUMBER) return undefined;
  const text = utf8.decode(field);
  if (DECIMAL.test(text)) return Number(text.replace(',', '.'));
  return NOT_FINITE.test(text) ? Number.NaN : undefined;
}

function parseNumber(line: Uint8Array, start: number, end: number): number | undefined {
  const first = line[start] === MINUS || line[start] === PLUS ? start + 1 : start;
  let whole = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const byte = line[at];
    if (byte >= ZERO && byte <= NINE) whole = whole * 10 + (byte - ZERO);
    else if ((byte === POINT || byte === COMMA) && point < 0) point = at;
    else return parseUnusualNumber(line.subarray(start, end));
  }
  const digits = end - first - (point < 0 ? 0 : 1);
  if (digits === 0 || digits > EXACT_DIGITS) return parseUnusualNumber(line.subarray(start, end));
  const size = point < 0 ? whole : whole / POWERS_OF_TEN[end - point - 1];
  return line[start] === MINUS ? -size : size;
}

export interface TextLine {
  /** Empty if the line is blank. */
  word: Uint8Array;
  /** How many numbers follow the word. */
  count: number;
}

/**
 * Reads from the right, because a word may hold spaces. The first field is always the word's, even if it looks like a
 * number. The numbers fill `vector` from its end, so they are all in place when `count` is its length.
 */
export function parseLine(line: Uint8Array, vector: Float32Array): TextLine {
  let first = 0;
  while (first < line.length && isBlank(line[first])) first++;
  let end = line.length;
  for (let count = 0; ; count++) {
    while (end > first && isBlank(line[end - 1])) end--;
    let start = end;
    while (start > first && !isBlank(line[start - 1])) start--;
    const value = start > first ? parseNumber(line, start, end) : undefined;
    if (value === undefined) return { word: line.subarray(first, end), count };
    if (count < vector.length) vector[vector.length - 1 - count] = value;
    end = start;
  }
}

import { isRoleName, namesSentences } from '../columns/names';
import { type ColumnKind, isProse, isValue, kindOf, meansNoValue, SAMPLE_ROWS } from '../columns/values';
import { checkColumnCount } from '../limits';
import { quote, type Reading, skip, warn } from '../reading';
import { evenSample, shareOf, tally } from '../tally';
import { cellsOf, filledWidth, isBlank, type Row, type Table, uniqueNames } from './table';

/** How far down a header is looked for, past titles and notes. */
export const HEADER_ROWS = 30;

/** STS benchmark has no header, and only some of its rows have the last two cells. */
const STS_COLUMNS = ['genre', 'file', 'year', 'id', 'score', 'sentence1', 'sentence2', 'source1', 'source2'];

/** Finds the header in rows of cells, and sets aside the titles above it and the rows that do not fit under it. */
export function tableOfGrid(grid: Row[], reading: Reading): Table {
  const rows = grid.filter((row) => !isBlank(row));
  const { start, header } = findStart(rows, reading);
  for (const row of rows.slice(0, start)) {
    if (row !== header) skip(reading, row.line, `${quote(textOf(row))} stands above the table`);
  }
  const body = rows.slice(start);
  const sample = evenSample(body, SAMPLE_ROWS);
  const names = columnNames(header, sample);
  const width = names?.length ?? unnamedWidth(body, sample);
  checkColumnCount(reading.name, width);
  reading.layout.header = header !== undefined;
  const hasShifted = shiftDetector(width, sample);
  const fitting: Row[] = [];
  for (const row of body) {
    const { line, cells } = row;
    if (reading.layout.format === 'tsv' && hasSourceNotes(row, width)) {
      warn(reading, line, 'The two cells after the second sentence were read as its sources, and are not used.');
      fitting.push(row);
    } else if (hasShifted(row)) {
      skip(reading, line, `expected ${width} cells but found ${cells.length}; a sentence may hold the separator`);
    } else if (header?.cells.every((name, index) => name === cells[index])) {
      skip(reading, line, 'it repeats the header');
    } else {
      fitting.push(row);
    }
  }
  return { columns: uniqueNames(names ?? Array(width).fill('')), named: names !== undefined, rows: fitting };
}

function columnNames(header: Row | undefined, sample: readonly Row[]): string[] | undefined {
  if (!header) return shareOf(sample, isStsRow) > 0.5 ? STS_COLUMNS : undefined;
  // R writes row names without a heading, so that every row has one cell more than the header.
  const lacksHeading = usualWidth(sample) === header.cells.length + 1 && hasRowNames(sample);
  return lacksHeading ? ['', ...header.cells] : header.cells;
}

/** Where each row is a ranking set, some may have more candidates than most. */
function unnamedWidth(body: Row[], sample: readonly Row[]): number {
  if (shareOf(sample, isWholeSet) <= 0.5) return usualWidth(sample);
  return body.filter(isWholeSet).reduce((most, { cells }) => Math.max(most, cells.length), usualWidth(sample));
}

/** A reference, then two or more times a candidate and its score. */
function isWholeSet({ cells }: Row): boolean {
  const [reference, ...rest] = cells;
  const alternates = rest.every((cell, index) => (index % 2 === 0 ? isProse(cell) : isValue(cell)));
  return rest.length >= 4 && rest.length % 2 === 0 && isProse(reference) && alternates;
}

/** In the STS corpora, some rows go on after their score and sentences with a source for each sentence. */
function hasSourceNotes({ cells }: Row, width: number): boolean {
  if (width < 3 || cells.length !== width + 2) return false;
  const [score, first, second, ...sources] = cells.slice(width - 3);
  return score !== '' && isValue(score) && isProse(first) && isProse(second) && !sources.some(isValue);
}

/** A separator inside a sentence pushes the row's later cells past the last column, or into one that is mostly empty. */
function shiftDetector(width: number, sample: readonly Row[]): (row: Row) => boolean {
  const usual = Math.max(width, usualWidth(sample));
  const [[usuallyFilled] = [width]] = tally(sample.map((row) => filledWidth(row.cells)));
  return ({ cells }) => filledWidth(cells) > (cells.length > usual ? Math.min(width, usuallyFilled) : width);
}

function findStart(rows: Row[], reading: Reading): { start: number; header?: Row } {
  const wanted = reading.options.header;
  const top = rows.slice(0, HEADER_ROWS);
  const known = top.findIndex((row) => namesSentences(row.cells));
  if (known >= 0 && wanted !== false) return { start: known + 1, header: rows[known] };

  const sample = evenSample(rows, SAMPLE_ROWS);
  const width = usualWidth(sample);
  checkColumnCount(reading.name, width);
  const isTitle = (row: Row): boolean => row.cells.length < width || row.cells.filter(Boolean).length < 2;
  const first = Math.max(
    0,
    top.findIndex((row) => !isTitle(row)),
  );
  if (wanted === false || rows.length === 0) return { start: first };

  const body = evenSample(rows.slice(first + 1), SAMPLE_ROWS);
  const kinds = Array.from({ length: width }, (_, column) => kindOf(cellsOf(body, column)));
  let start = first;
  while (start < Math.min(first + 2, rows.length) && looksLikeHeader(rows[start].cells, kinds)) start++;
  if (start === first && !wanted) return { start };
  const header = rows[Math.max(first, start - 1)];
  if (!wanted && !header.cells.some(isRoleName)) {
    warn(reading, header.line, `${quote(textOf(header))} was read as the header.`);
  }
  return { start: Math.max(start, first + 1), header };
}

function looksLikeHeader(cells: string[], kinds: ColumnKind[]): boolean {
  // pandas numbers the columns of a frame that has no names.
  if (cells.length > 1 && cells.filter(Boolean).every((cell, index) => cell === String(index))) return true;
  const above = (kind: ColumnKind): string[] => cells.filter((cell, index) => cell && kinds[index] === kind);
  const wordsIn = (cell: string): number => cell.split(/\s+/).length;
  if (above('prose').some((cell) => wordsIn(cell) > 4 || /[.?!。]$/.test(cell))) return false;
  if (above('values').length > 0) return above('values').some((cell) => !isValue(cell) && !meansNoValue(cell));
  const isShort = (cell: string): boolean => !isProse(cell) || /^\S+ [12AB]$/.test(cell);
  return cells.some(isRoleName) || (above('prose').length > 0 && above('prose').every(isShort));
}

function usualWidth(rows: readonly Row[]): number {
  const [[width] = [1]] = tally(rows.map((row) => row.cells.length).filter((length) => length > 1));
  return width;
}

function hasRowNames(rows: readonly Row[]): boolean {
  const areNumbered = rows.every(({ cells }) => /^\d+$/.test(cells[0]) && cells.at(-1) !== '');
  return areNumbered && rows.length > 2 && new Set(cellsOf(rows, 0)).size === rows.length;
}

function isStsRow({ cells }: Row): boolean {
  const [score, ...texts] = cells.slice(4).filter(Boolean);
  return texts.length >= 2 && isValue(score) && !texts.some(isValue) && !cells.slice(0, 4).some(isProse);
}

function textOf(row: Row): string {
  return row.cells.filter(Boolean).join(', ');
}

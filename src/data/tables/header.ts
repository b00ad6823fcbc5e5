import { isRoleName, namesSentences } from '../columns/names';
import { isProse, isValue, SAMPLE_ROWS } from '../columns/values';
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
  const names = header?.cells ?? (shareOf(sample, isStsRow) > 0.5 ? STS_COLUMNS : []);
  const usual = usualWidth(sample);
  // R writes row names without a heading, so that every row has one cell more than the header.
  const offset = header && usual === names.length + 1 && hasRowNames(sample) ? [''] : [];
  const width = names.length > 0 ? names.length + offset.length : usual;
  checkColumnCount(reading.name, width);
  const columns = uniqueNames(Array.from({ length: width }, (_, index) => [...offset, ...names][index] ?? ''));
  const limit = header ? lastUsedColumn([...offset, ...names], sample) : width;
  reading.layout.header = header !== undefined;
  return { columns, named: names.length > 0, rows: body.filter((row) => fits(row, limit, header, reading)) };
}

function fits(row: Row, width: number, header: Row | undefined, reading: Reading): boolean {
  const found = filledWidth(row.cells);
  if (found > width) {
    skip(reading, row.line, `expected ${width} cells but found ${found}; a sentence may hold the separator`);
    return false;
  }
  if (header?.cells.every((name, index) => name === row.cells[index])) {
    skip(reading, row.line, 'it repeats the header');
    return false;
  }
  return true;
}

/** An unnamed column at the end is only a trailing separator, unless it is a sheet's, where no cell can shift. */
function lastUsedColumn(names: string[], sample: readonly Row[]): number {
  const isRegular = sample.every((row) => row.cells.length <= names.length);
  return isRegular ? names.length : filledWidth(names);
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

type ColumnKind = 'values' | 'prose' | 'other';

function kindOf(cells: string[]): ColumnKind {
  const filled = cells.filter(Boolean);
  if (shareOf(filled, isValue) >= 0.5) return 'values';
  return shareOf(filled, isProse) >= 0.5 ? 'prose' : 'other';
}

function looksLikeHeader(cells: string[], kinds: ColumnKind[]): boolean {
  // pandas numbers the columns of a frame that has no names.
  if (cells.length > 1 && cells.filter(Boolean).every((cell, index) => cell === String(index))) return true;
  const above = (kind: ColumnKind): string[] => cells.filter((cell, index) => cell && kinds[index] === kind);
  const wordsIn = (cell: string): number => cell.split(/\s+/).length;
  if (above('prose').some((cell) => wordsIn(cell) > 4 || /[.?!。]$/.test(cell))) return false;
  if (above('values').length > 0) return above('values').some((cell) => !isValue(cell));
  const isShort = (cell: string): boolean => !isProse(cell) || /^\S+ [12AB]$/.test(cell);
  return cells.some(isRoleName) || (above('prose').length > 0 && above('prose').every(isShort));
}

function usualWidth(rows: readonly Row[]): number {
  const [[width] = [1]] = tally(rows.map((row) => row.cells.length).filter((length) => length > 1));
  return width;
}

function hasRowNames(rows: readonly Row[]): boolean {
  return (
    rows.every((row) => /^\d+$/.test(row.cells[0]) && row.cells.at(-1) !== '' && !isProse(row.cells[0])) &&
    new Set(cellsOf(rows, 0)).size === rows.length &&
    rows.length > 2
  );
}

function isStsRow({ cells }: Row): boolean {
  const [score, ...texts] = cells.slice(4).filter(Boolean);
  return texts.length >= 2 && isValue(score) && !texts.some(isValue) && !cells.slice(0, 4).some(isProse);
}

function textOf(row: Row): string {
  return row.cells.filter(Boolean).join(', ');
}

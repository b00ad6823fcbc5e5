import { type Column, isCounting, named } from './column';
import { SET_NAMES } from './names';
import { isNumberedSentence } from './sentence-columns';

export function setColumn(columns: Column[], first: Column): Column | null {
  const unnamed = columns.length > 1 ? columns.filter((column) => numbersReferences(column, first)) : [];
  return [...named(columns, SET_NAMES), ...unnamed].find((column) => followsReferences(column, first)) ?? null;
}

/** Without a header: a number before the reference, which rises with each new one. */
function numbersReferences(column: Column, first: Column): boolean {
  if (column.normal !== '' || column.index > first.index) return false;
  const numbers = [...new Set(column.filled)];
  const references = new Set(first.filled).size;
  return isCounting(numbers) && numbers.length === references && references < first.filled.length / 1.5;
}

/** A column named `set` may well hold "train" and "test", so it counts only if each value goes with one reference. */
function followsReferences(column: Column, first: Column): boolean {
  const rows = [...column.cells.entries()].filter(([row, set]) => set !== '' && first.cells[row] !== '');
  const referenceOf = new Map(rows.toReversed().map(([row, set]) => [set, first.cells[row]]));
  const repeats = rows.length - referenceOf.size;
  if (repeats === 0) return column.normal !== '' && !isNumberedSentence(first);
  const strays = rows.filter(([row, set]) => referenceOf.get(set) !== first.cells[row]);
  return strays.length <= repeats / 2;
}

import type { Role } from '../read-options';
import { AmbiguityError, type Reading } from '../reading';

export interface Column {
  index: number;
  name: string;
  /** Empty where the file has no header. */
  normal: string;
  /** A sample of its cells, in order. */
  cells: string[];
  /** The same without the empty ones. */
  filled: string[];
}

/** Null is a role that the user gave to no column. */
export type Chosen = Partial<Record<Role, Column | null>>;

export function named(columns: Column[], patterns: RegExp[]): Column[] {
  const matches = patterns.map((pattern) => columns.filter((column) => pattern.test(column.normal)));
  return matches.find((found) => found.length > 0) ?? [];
}

/** Whole numbers that only rise, as row numbers do. */
export function isCounting(cells: string[]): boolean {
  return (
    cells.length > 1 &&
    cells.every((cell, row) => /^\d+$/.test(cell) && (row === 0 || Number(cell) > Number(cells[row - 1])))
  );
}

export function ambiguity(cause: string, columns: Column[], reading: Reading): AmbiguityError {
  return new AmbiguityError(
    `${reading.name} ${cause}`,
    'columns',
    columns.map((column) => column.name),
  );
}

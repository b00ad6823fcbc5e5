import type { Table } from './figure';

/** A number, an interval or a mean with its spread, written as text. */
const FIGURES_ONLY = /^(?:[\d\s.,%±+−–\-/()[\]<]|to)+$/;

/** For each column, whether it holds only figures, and so is set flush right. */
export function numericColumns({ columns, rows }: Table): boolean[] {
  return columns.map((_, index) =>
    rows.every(({ [index]: value }) => typeof value !== 'string' || value === '' || FIGURES_ONLY.test(value)),
  );
}

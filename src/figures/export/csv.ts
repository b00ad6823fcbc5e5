import Papa from 'papaparse';
import type { Table, TableValue } from '../figure';

/** What a spreadsheet would run as a formula. Such text gets a leading apostrophe; numbers are left alone. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

function present(value: TableValue): TableValue {
  return typeof value === 'number' && !Number.isFinite(value) ? null : value;
}

/** Numbers keep all their digits, and a missing value is an empty field. */
export function toCsv({ columns, rows }: Table): string {
  const lines = [columns.map((column) => column.title), ...rows.map((row) => row.map(present))];
  return `${Papa.unparse(lines, { escapeFormulae: FORMULA })}\r\n`;
}

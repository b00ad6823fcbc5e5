import { numericColumns } from '../alignment';
import type { Table } from '../figure';
import { formatValue } from '../numbers';

/** Entities for HTML's characters, because not every dialect lets a backslash escape them. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\`*_[\]|$~]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

export function toMarkdown(table: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
  const { columns, rows, caption } = table;
  return [
    line(columns.map((column) => escapeMarkdown(column.title))),
    line(numericColumns(table).map((numeric) => (numeric ? '---:' : '---'))),
    ...rows.map((row) => line(columns.map((column, index) => escapeMarkdown(formatValue(row[index], column))))),
    caption ? `\nTable: ${escapeMarkdown(caption)}\n` : '',
  ].join('');
}

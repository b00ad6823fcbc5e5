import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { readDataset } from '../../../src/data/read-dataset';
import type { ReadOptions } from '../../../src/data/read-options';

export type Grid = (string | number | null)[][];

export const read = (content: string | Uint8Array, options?: ReadOptions) =>
  readDataset(typeof content === 'string' ? strToU8(content) : content, 'file', options);

export function delimited(grid: Grid, separator: string, { quoteAll = false, end = '\n' } = {}) {
  const field = (cell) => {
    const text = String(cell ?? '');
    return quoteAll || /["\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return grid.map((row) => row.map(field).join(separator) + end).join('');
}

export const records = ([header, ...rows]: Grid) =>
  rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));

export const jsonLines = (grid: Grid) =>
  records(grid)
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');

export function parquet([header, ...rows]: Grid, types: Record<string, string> = {}) {
  const columnData = header.map((name, index) => ({ name, data: rows.map((row) => row[index]), type: types[name] }));
  return new Uint8Array(parquetWriteBuffer({ columnData }));
}

export function xlsx(sheets: Record<string, Grid>) {
  const main = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
  const links = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const cell = (value, column, row) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (value === null) return '';
    if (value === '#DIV/0!') return `<c ${place} t="e"><v>${value}</v></c>`;
    if (value === '=TRUE()') return `<c ${place}><f>TRUE()</f><v></v></c>`;
    if (typeof value === 'number') return `<c ${place}><v>${value}</v></c>`;
    return `<c ${place} t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  };
  const rowsOf = (grid) =>
    grid.map((cells, row) => `<row r="${row + 1}">${cells.map((value, at) => cell(value, at, row)).join('')}</row>`);
  const each = (write) => Object.keys(sheets).map(write).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns="${main}" xmlns:r="${links}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${each((_, n) => `<Relationship Id="rId${n}" Type="${links}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
  };
  for (const [n, grid] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/sheet${n}.xml`] =
      `<worksheet xmlns="${main}"><sheetData>${rowsOf(grid).join('')}</sheetData></worksheet>`;
  }
  return zip(parts);
}

export const zip = (files: Record<string, string>, level: 0 | 6 = 6) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
    level,
    mtime: '2020-01-01',
  });

export function tar(files: Record<string, string>) {
  const blocks = Object.entries(files).flatMap(([name, text]) => {
    const header = Buffer.alloc(512);
    header.write(name);
    header.write(Buffer.byteLength(text).toString(8).padStart(11, '0'), 124);
    header.write('0', 156);
    header.write('ustar', 257);
    return [header, Buffer.from(text), Buffer.alloc(-Buffer.byteLength(text) & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

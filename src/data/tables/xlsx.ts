import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { namesSentences } from '../columns/names';
import { zipMembers } from '../files/archives';
import { damaged } from '../files/inflate';
import { checkFileSize, checkRowCount } from '../limits';
import { choosePart, type Reading } from '../reading';
import { HEADER_ROWS, tableOfGrid } from './header';
import { cellOf, type Table } from './table';

export async function readXlsx(bytes: Uint8Array, reading: Reading): Promise<Table> {
  const workbook = await readWorkbook(await checkedCopy(bytes, reading.name)).catch(() => {
    throw damaged(reading.name, 'xlsx');
  });
  const sheets = workbook.map(({ sheet, data }) => {
    checkRowCount(reading.name, data.length);
    return { name: sheet, rows: data.map((cells, index) => ({ line: index + 1, cells: cells.map(cellOf) })) };
  });
  const tables = sheets.filter(({ rows }) => rows.some((row) => row.cells.filter(Boolean).length > 1));
  const headed = tables.filter(({ rows }) => rows.slice(0, HEADER_ROWS).some((row) => namesSentences(row.cells)));
  return tableOfGrid(choosePart(reading, 'sheets', sheets, headed.length > 0 ? headed : tables).rows, reading);
}

/** The workbook reader checks neither sizes nor checksums, so it is given parts that are already unpacked. */
async function checkedCopy(bytes: Uint8Array, name: string): Promise<Uint8Array> {
  const members = zipMembers(bytes, name).filter((member) => /\.(xml|rels)$/.test(member.name));
  checkFileSize(
    name,
    members.reduce((sum, member) => sum + member.size, 0),
  );
  const parts: [string, Uint8Array][] = [];
  for (const member of members) parts.push([member.name, withErrorsAsText(await member.read())]);
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

/** The workbook reader would give a cell such as #DIV/0! as an empty one, and no warning could name it. */
function withErrorsAsText(part: Uint8Array): Uint8Array {
  const xml = new TextDecoder().decode(part);
  return xml.includes(' t="e"') ? new TextEncoder().encode(xml.replace(/(<c [^<>]*)t="e"/g, '$1t="str"')) : part;
}

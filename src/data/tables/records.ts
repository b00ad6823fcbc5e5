import { checkColumnCount, checkRowCount } from '../limits';
import { type Reading, skip } from '../reading';
import { tableOfGrid } from './grid';
import { isObject, rowsOfRecord } from './record-rows';
import { cellOf, type Row, type Table } from './table';

/** One value of a JSON list or JSON Lines file, or one row of a Parquet file. */
export interface DataRecord {
  line: number;
  value: unknown;
}

/** Nested objects become columns such as `row.label`, and a reference with a list of candidates becomes a set. */
export function tableOfRecords(given: DataRecord[], reading: Reading): Table {
  // TREC-QA as JSON Lines has a list of records on each line.
  const records = given.flatMap((record) => {
    const { line, value } = record;
    return Array.isArray(value) && isObject(value[0]) ? value.map((inner) => ({ line, value: inner })) : record;
  });
  if (records.length > 0 && records.every((record) => Array.isArray(record.value))) {
    return tableOfGrid(
      records.map(({ line, value }) => ({ line, cells: (value as unknown[]).flat().map(cellOf) })),
      reading,
    );
  }
  const indexOf = new Map<string, number>();
  const rows: Row[] = [];
  for (const [position, { line, value }] of records.entries()) {
    const expanded = rowsOfRecord(value, position);
    if (typeof expanded === 'string' || expanded.length === 0) {
      skip(reading, line, typeof expanded === 'string' ? expanded : 'this record holds no pair');
      continue;
    }
    for (const fields of expanded) {
      const cells: string[] = [];
      for (const [name, field] of fields) {
        if (!indexOf.has(name)) checkColumnCount(reading.name, indexOf.set(name, indexOf.size).size);
        cells[indexOf.get(name) ?? 0] = cellOf(field);
      }
      checkRowCount(reading.name, rows.push({ line, cells }));
    }
  }
  const columns = [...indexOf.keys()];
  for (const row of rows) row.cells = columns.map((_, index) => row.cells[index] ?? '');
  return { columns, named: true, rows };
}

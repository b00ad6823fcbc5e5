import { isReferenceName } from '../columns/names';
import { checkColumnCount, checkRowCount } from '../limits';
import { type Reading, skip } from '../reading';
import { tableOfGrid } from './header';
import { cellOf, type Row, type Table } from './table';

/** One value of a JSON list or JSON Lines file, or one row of a Parquet file. */
export interface DataRecord {
  line: number;
  value: unknown;
}

type Fields = [name: string, value: unknown][];

const MAX_DEPTH = 4;
export const CANDIDATE_LIST = /(cand(idate)?|paraphrase|answer|passage|option|alternative)s?(\.|$)/i;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Nested objects become columns such as `row.label`, and a reference with a list of candidates becomes a set. */
export function tableOfRecords(records: DataRecord[], reading: Reading): Table {
  if (records.length > 0 && records.every((record) => Array.isArray(record.value))) {
    return tableOfGrid(
      records.map(({ line, value }) => ({ line, cells: (value as unknown[]).map(cellOf) })),
      reading,
    );
  }
  const indexOf = new Map<string, number>();
  const rows: Row[] = [];
  for (const [position, { line, value }] of records.entries()) {
    const expanded = isObject(value) ? expand(flatten(value, '', 0), position) : [];
    if (expanded.length === 0) skip(reading, line, 'this record holds no pair');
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

function flatten(value: unknown, path: string, depth: number): Fields {
  if (!isObject(value) || depth === MAX_DEPTH) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, path ? `${path}.${key}` : key, depth + 1));
}

function expand(fields: Fields, position: number): Fields[] {
  const lists = fields.filter((field): field is [string, unknown[]] => Array.isArray(field[1]));
  if (lists.length === 0) return [fields];
  const scalars = fields.filter(([, value]) => !Array.isArray(value));
  const candidates = lists.find(([name]) => CANDIDATE_LIST.test(name));
  const scored = lists.find(([, items]) => isObject(items[0]) && scalars.some(([name]) => isReferenceName(name)));
  const main = candidates ?? scored;
  if (!main) return [[...scalars, ...lists.flatMap(numbered)]];
  const parallel = lists.filter(([, items]) => items.length === main[1].length);
  return main[1].map((_, index) => [
    ['set', position + 1],
    ...scalars.filter(([name]) => name !== 'set'),
    ...parallel.flatMap((list) => itemFields(list === main ? 'candidate' : list[0], list[1][index])),
  ]);
}

/** A pair given as a list, such as `"sentences": ["…", "…"]`, becomes `sentences1` and `sentences2`. */
function numbered([name, items]: [string, unknown[]]): Fields {
  return items.length === 2 ? items.flatMap((item, index) => flatten(item, `${name}${index + 1}`, 1)) : [];
}

function itemFields(name: string, item: unknown): Fields {
  if (Array.isArray(item))
    return [
      [name, item[0]],
      ['score', item[1]],
    ];
  return flatten(item, name, 1).map(([path, value]) => [path.replace(/\.(text|sentence|candidate)$/i, ''), value]);
}

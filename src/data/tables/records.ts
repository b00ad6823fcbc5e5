import { isReferenceName, LABEL_NAMES, normalName, SCORE_NAMES } from '../columns/names';
import { isProse } from '../columns/values';
import { checkColumnCount, checkRowCount } from '../limits';
import { quote, type Reading, skip } from '../reading';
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
const SENTENCE_LIST = /^(sentences|texts|hypotheses|rewrites)$/i;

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

function flatten(value: unknown, path: string, depth: number): Fields {
  if (!isObject(value) || depth === MAX_DEPTH) return [[path, value]];
  const entries = Object.entries(value);
  const isScoreOfEach = entries.every(([, inner]) => typeof inner === 'number') && Object.keys(value).some(isProse);
  if (isScoreOfEach && CANDIDATE_LIST.test(path)) return [[path, entries]];
  return entries.flatMap(([key, inner]) => flatten(inner, path ? `${path}.${key}` : key, depth + 1));
}

/** The record's rows, or the reason why it has none. */
function expand(fields: Fields, position: number): Fields[] | string {
  const lists = fields.filter((field): field is [string, unknown[]] => Array.isArray(field[1]));
  if (lists.length === 0) return [fields];
  const scalars = fields.filter(([, value]) => !Array.isArray(value));
  const candidates = lists.find(([name]) => CANDIDATE_LIST.test(name));
  const hasReference = scalars.some(([name]) => isReferenceName(name));
  const besideReference = lists.find(([name, items]) => isObject(items[0]) || SENTENCE_LIST.test(name));
  const main = candidates ?? (hasReference ? besideReference : undefined);
  if (!main) return [[...scalars, ...lists.flatMap(numbered)]];
  const unmatched = lists.find(([name, items]) => isAnswerName(name) && ![0, main[1].length].includes(items.length));
  if (unmatched) return `it has ${main[1].length} candidates but ${unmatched[1].length} in ${quote(unmatched[0])}`;
  const parallel = lists.filter(([, items]) => items.length === main[1].length);
  return main[1].map((_, index) => [
    ['set', position + 1],
    ...scalars.filter(([name]) => name !== 'set'),
    ...parallel.flatMap((list) => itemFields(list === main ? 'candidate' : list[0], list[1][index])),
  ]);
}

function isAnswerName(name: string): boolean {
  return [...LABEL_NAMES, ...SCORE_NAMES].some((pattern) => pattern.test(normalName(name)));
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

import { InputError } from '../../base/errors';
import { isRoleName } from '../columns/names';
import { choosePart, type Reading } from '../reading';
import { CANDIDATE_LIST, isObject } from './record-rows';

/** A list of records, bare or inside an object; one record; or any of the layouts that pandas writes. */
export function recordsIn(document: unknown, text: string, reading: Reading): unknown[] {
  if (Array.isArray(document)) return document;
  if (!isObject(document)) return [];
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    if (!data[0]?.some(Array.isArray)) return [columns, ...data];
    return data.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
  }
  const entries = Object.entries(document);
  const isOneSet = entries.some(([name, value]) => CANDIDATE_LIST.test(name) && Array.isArray(value));
  if (isOneSet && entries.some(([name, value]) => isRoleName(name) && typeof value === 'string')) return [document];
  const areNested = entries.every(([, value]) => typeof value === 'object' && value !== null);
  const inner = entries as [string, Record<string, unknown>][];
  const innerKeys = areNested ? Object.keys(inner[0]?.[1] ?? {}) : [];
  const namesColumns =
    entries.filter(([name]) => isRoleName(name)).length > 1 && !innerKeys.slice(0, 50).some(isRoleName);
  if (areNested && namesColumns) return recordsOfColumns(inner, text, reading.name);
  const lists = entries
    .map(([name, items]) => ({ name, items: Array.isArray(items) ? (items as unknown[]) : [] }))
    .filter(({ name, items }) => typeof items[0] === 'object' && name !== 'features');
  if (lists.length > 0) return choosePart(reading, 'lists', lists).items;
  if (!areNested) return [document];
  if (innerKeys.every((key) => /^\d+$/.test(key))) return recordsOfColumns(inner, text, reading.name);
  return keysAsWritten(document, text).map((key) => document[key]);
}

function recordsOfColumns(columns: [string, Record<string, unknown>][], text: string, name: string): unknown[] {
  const keys = keysAsWritten(columns[0]?.[1] ?? {}, text);
  if (columns.some(([, column]) => Object.keys(column).length !== keys.length)) {
    throw new InputError(`${name} holds columns of different lengths, so its rows cannot be matched.`);
  }
  return keys.map((key) => Object.fromEntries(columns.map(([heading, column]) => [heading, column[key]])));
}

/** JavaScript sorts keys that are whole numbers, which would undo the shuffle of a data frame. */
function keysAsWritten(container: object, text: string): string[] {
  const keys = Object.keys(container);
  if (Array.isArray(container)) return keys;
  const written = new Set(Array.from(text.matchAll(/[{,]\s*"(\d+)"\s*:/g), ([, key]) => key));
  return [...new Set([...written, ...keys])].filter((key) => Object.hasOwn(container, key));
}

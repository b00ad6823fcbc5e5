import { z } from 'zod';
import { InputError } from '../base/errors';
import type { SettingValue } from '../models/model';

/** One setting, described for a form or for the command line. */
export interface SettingField {
  key: string;
  title: string;
  description: string;
  /** The kind of the value or, for a list, of each item. A `choice` is one of `options`. */
  kind: 'number' | 'integer' | 'boolean' | 'choice' | 'text';
  list: boolean;
  /** Whether null, which leaves the value to the data, is allowed. */
  nullable: boolean;
  default: SettingValue;
  options: string[];
  minimum?: number;
  maximum?: number;
}

type Described = z.core.JSONSchema.JSONSchema;

const NULL_WORDS = ['', 'auto', 'null'];
const TRUTH = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

function kindOf(value: Described): SettingField['kind'] {
  const type = [value.type].flat().find((name) => name !== 'null');
  if (type === 'number' || type === 'integer' || type === 'boolean') return type;
  return value.enum ? 'choice' : 'text';
}

/** An integer's schema always has bounds, those of the safe integers, which tell the user nothing. */
function boundOf(bound: unknown): number | undefined {
  return typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : undefined;
}

function fieldOf(key: string, described: Described): SettingField {
  const branches = described.anyOf ?? [described];
  const value = branches.find(({ type }) => type !== 'null') ?? described;
  const list = value.items !== undefined;
  const item = list ? (value.items as Described) : value;
  return {
    key,
    title: described.title ?? key,
    description: described.description ?? '',
    kind: kindOf(item),
    list,
    nullable: branches.flatMap(({ type }) => type).includes('null'),
    default: (described.default ?? null) as SettingValue,
    options: item.enum?.map(String) ?? [],
    minimum: boundOf(item.minimum ?? item.exclusiveMinimum),
    maximum: boundOf(item.maximum ?? item.exclusiveMaximum),
  };
}

export function describeSettings(schema: z.ZodObject): SettingField[] {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties).map(([key, described]) => fieldOf(key, described as Described));
}

function parseItem(field: SettingField, text: string): number | boolean | string {
  if (field.kind === 'choice' || field.kind === 'text') return text;
  if (field.kind === 'boolean') {
    const truth = TRUTH.get(text.toLowerCase());
    if (truth === undefined) throw new InputError(`The setting ${field.key} must be true or false, not "${text}".`);
    return truth;
  }
  const number = text === '' ? Number.NaN : Number(text);
  if (!Number.isFinite(number)) throw new InputError(`The setting ${field.key} must be a number, not "${text}".`);
  return number;
}

/** Reads what a user typed: `0.1`, `true`, `auto`, or a list as `u,sn` or `["u", "sn"]`. Ranges are checked later. */
export function parseSetting(field: SettingField, typed: string): SettingValue {
  const text = typed.trim();
  if (field.nullable && !field.options.includes(text) && NULL_WORDS.includes(text.toLowerCase())) return null;
  if (!field.list) return parseItem(field, text);
  const items = text.match(/[^\s,[\]"']+/g) ?? [];
  return items.map((item) => parseItem(field, item)) as number[] | string[];
}

/** The text that `parseSetting` reads back. */
export function formatSetting(value: SettingValue): string {
  if (value === null) return 'auto';
  return Array.isArray(value) ? value.join(',') : String(value);
}

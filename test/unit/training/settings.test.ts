import { expect, test } from 'vitest';
import * as z from 'zod';
import { findModel, MODELS } from '../../../src/models/registry';
import { resolveSettings } from '../../../src/training/resolve-settings';
import { describeSettings, formatSetting, parseSetting } from '../../../src/training/setting-fields';

const schema = z.strictObject({
  epochs: z.int().min(0).default(6).meta({ title: 'Epochs', description: 'Passes.' }),
  length: z.int().min(2).max(64).nullable().default(null),
  rate: z.number().nullable().default(0.1),
  centre: z.boolean().default(false),
  merge: z.enum(['concatenate', 'multiply']).default('concatenate'),
  levels: z.array(z.enum(['u', 'sn'])).default(['u', 'sn']),
  head: z.array(z.int()).default([300, 10]),
});
const model = { name: 'toy', schema, presets: [{ name: 'long', title: '', settings: { epochs: 200, centre: true } }] };
const field = Object.fromEntries(describeSettings(schema).map((described) => [described.key, described]));

test('a schema is described for a form', () => {
  expect(field.epochs).toMatchObject({ title: 'Epochs', kind: 'integer', default: 6, minimum: 0, maximum: undefined });
  expect(field.length).toMatchObject({ kind: 'integer', nullable: true, minimum: 2, maximum: 64 });
  expect(field.rate).toMatchObject({ kind: 'number', nullable: true });
  expect(field.levels).toMatchObject({ kind: 'choice', list: true, options: ['u', 'sn'] });
});

test.each([
  ['rate', '5e-4', 0.0005],
  ['length', 'auto', null],
  ['centre', 'True', true],
  ['levels', '["u", "sn"]', ['u', 'sn']],
  ['levels', '', []],
  ['head', '50,10', [50, 10]],
])('%s=%s is read', (key, text, value) => {
  expect(parseSetting(field[key], text)).toEqual(value);
});

test.each([
  ['epochs', ''],
  ['rate', 'Infinity'],
  ['rate', '0,1'],
  ['centre', 'maybe'],
])('%s=%s is refused by name', (key, text) => {
  expect(() => parseSetting(field[key], text)).toThrow(key);
});

test('settings lie over the preset, which lies over the defaults', () => {
  expect(resolveSettings(model, { epochs: 3 }, 'long')).toMatchObject({ epochs: 3, centre: true, rate: 0.1 });
});

test('a bad setting or preset gets its name and the choices', () => {
  expect(() => resolveSettings(model, { epochs: -1 })).toThrow('epochs cannot be -1. It must be at least 0.');
  expect(() => resolveSettings(model, { merge: 'add' })).toThrow(/merge cannot be "add".*multiply/);
  expect(() => resolveSettings(model, { constructor: 1 })).toThrow(/no setting named "constructor". It has epochs/);
  expect(() => resolveSettings(model, {}, 'short')).toThrow(/no preset named "short". Choose long/);
});

test.each([...MODELS, findModel('cnn-lm')])('every setting of $name has help and can be typed', (definition) => {
  for (const preset of [null, ...definition.presets.map(({ name }) => name)]) {
    const settings = resolveSettings(definition, {}, preset);
    const fields = describeSettings(definition.schema);
    expect(fields.filter(({ description }) => description === '')).toEqual([]);
    const typed = fields.map((described) => [
      described.key,
      parseSetting(described, formatSetting(settings[described.key])),
    ]);
    expect(Object.fromEntries(typed)).toEqual(settings);
  }
});

import type * as z from 'zod';
import type { DataSettings } from '../../notebook/cells/data';
import type { PretrainOutput } from '../../notebook/cells/pretrain';
import { CELL_KINDS } from '../../notebook/cells/registry';
import type { TrainOutput } from '../../notebook/cells/train';
import { type Cell, type Draft, inputCells } from '../../notebook/document';
import type { Output } from '../../notebook/output';
import { element, type Markup } from '../markup';

/** These settings are places in a Train cell's lists, counted from 0. */
const PLACES = ['run', 'variant'];
/** These name their group, and need no key before them. */
const NAMES = ['file', 'title'];

function isUnset(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return value === null || value === undefined || value === '';
}

/** A stored file goes by its name; a list of groups takes a line for each. */
function describe(value: unknown, nested = false): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) {
    return value.map((item) => describe(item, nested)).join(typeof value[0] === 'object' && !nested ? '\n' : ', ');
  }
  if ('recordId' in value && 'name' in value) return String(value.name);
  const parts = Object.entries(value).flatMap(([key, part]) =>
    isUnset(part) ? [] : `${NAMES.includes(key) ? '' : `${key}: `}${describe(part, true)}`,
  );
  return nested ? `(${parts.join('; ')})` : parts.join('; ');
}

/** A file is idle beside the sample, and a share beside its split's own file. */
function dataSettingsInUse(settings: DataSettings): Partial<DataSettings> {
  const { source, dev, test, devShare, testShare, seed } = settings;
  if (source === 'sample') return { source, devShare, testShare, seed };
  return { ...settings, devShare: dev ? undefined : devShare, testShare: test ? undefined : testShare };
}

/** For a stale cell these are its earlier settings. A model's are given in full, defaults included. */
function settingsBehind({ recipe, value }: Output): Record<string, unknown> {
  if (recipe.type === 'data') return dataSettingsInUse(recipe.settings as DataSettings);
  if (recipe.type === 'pretrain') return { ...recipe.settings, settings: (value as PretrainOutput).run.settings };
  if (recipe.type !== 'train') return recipe.settings;
  const { variants, runs } = value as TrainOutput;
  const settingsOf = (variant: number): object | undefined => runs.find((run) => run.variant === variant)?.settings;
  return { ...recipe.settings, variants: variants.map((variant, index) => ({ ...variant, ...settingsOf(index) })) };
}

function describeSetting(key: string, value: unknown): string {
  return PLACES.includes(key) && typeof value === 'number' ? `number ${value + 1}` : describe(value);
}

/** A cell's inputs, and the settings that made the output shown. */
export function settingsHtml(draft: Draft, cell: Cell, output: Output | null): Markup {
  const settings: Record<string, unknown> = output ? settingsBehind(output) : cell.settings;
  const { slots, schema, viewKeys = [] } = CELL_KINDS[cell.type];
  const inputs = Object.entries(slots).map(([slot, { title, whenEmpty = 'None' }]) => {
    const names = inputCells(draft, cell, slot).map((input) => input.name);
    return [title, names.join(', ') || whenEmpty];
  });
  const values = Object.entries<z.ZodType>(schema.shape)
    .filter(([key]) => !(viewKeys as string[]).includes(key) && !isUnset(settings[key]))
    .map(([key, field]) => [field.meta()?.title ?? key, describeSetting(key, settings[key])]);
  const entries = [...inputs, ...values].map(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]);
  return element('dl', {}, entries);
}

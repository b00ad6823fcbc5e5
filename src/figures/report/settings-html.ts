import type * as z from 'zod';
import { CELL_KINDS } from '../../notebook/cells/registry';
import { type Cell, type Draft, inputCells } from '../../notebook/document';
import { element, type Markup } from '../markup';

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
    isUnset(part) ? [] : `${key}: ${describe(part, true)}`,
  );
  return nested ? `(${parts.join(', ')})` : parts.join(', ');
}

/** A cell's inputs, and the settings that made the output shown: for a stale cell, its earlier ones. */
export function settingsHtml(draft: Draft, cell: Cell, settings: Record<string, unknown>): Markup {
  const { slots, schema, viewKeys = [] } = CELL_KINDS[cell.type];
  const inputs = Object.entries(slots).map(([slot, { title, whenEmpty = 'None' }]) => {
    const names = inputCells(draft, cell, slot).map((input) => input.name);
    return [title, names.join(', ') || whenEmpty];
  });
  const values = Object.entries<z.ZodType>(schema.shape)
    .filter(([key]) => !(viewKeys as string[]).includes(key) && !isUnset(settings[key]))
    .map(([key, field]) => [field.meta()?.title ?? key, describe(settings[key])]);
  const entries = [...inputs, ...values].map(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]);
  return element('dl', {}, entries);
}

import type * as z from 'zod';
import { hashValue } from '../base/hash';
import { CELL_KINDS } from './cells/registry';
import { type Cell, inputCells, type Notebook } from './document';
import type { Output, Recipe } from './output';
import type { Recipes } from './recipes';

const MOST_REASONS = 4;
const LONGEST_VALUE = 40;

interface Change {
  /** The innermost key on the way to the value. */
  key: string;
  before: unknown;
  after: unknown;
}

function isRef(value: unknown): value is { name: string } {
  return typeof value === 'object' && value !== null && 'recordId' in value;
}

function hasParts(value: unknown): value is Record<string, unknown> {
  if (Array.isArray(value)) return value.some(hasParts);
  return typeof value === 'object' && value !== null && !isRef(value);
}

function changesIn(key: string, before: unknown, after: unknown): Change[] {
  if (hashValue([before]) === hashValue([after]) && typeof before === typeof after) return [];
  if (!hasParts(before) || !hasParts(after) || before.length !== after.length) return [{ key, before, after }];
  const parts = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...parts].flatMap((part) => changesIn(Array.isArray(after) ? key : part, before[part], after[part]));
}

/** Null for a value that is too long to quote. */
function quoted(value: unknown): string | null {
  if (value === undefined) return 'its default';
  if (value === null || (Array.isArray(value) && value.length === 0)) return 'none';
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (isRef(value)) return `"${value.name}"`;
  if (hasParts(value)) return null;
  const items = Array.isArray(value) ? value.map(quoted) : [typeof value === 'string' ? `"${value}"` : String(value)];
  const text = items.join(', ');
  return items.includes(null) || text.length > LONGEST_VALUE ? null : text;
}

function settingReasons(cell: Cell, before: Recipe, after: Recipe): string[] {
  const shape: Record<string, z.ZodType> = CELL_KINDS[cell.type].schema.shape;
  return Object.keys(after.settings).flatMap((setting) => {
    const title = shape[setting].meta()?.title ?? setting;
    return changesIn(setting, before.settings[setting], after.settings[setting]).map((change) => {
      const [from, to] = [quoted(change.before), quoted(change.after)];
      const values = from !== null && to !== null && from !== to ? ` from ${from} to ${to}` : '';
      return `${title}${change.key === setting ? '' : ` (${change.key})`} changed${values}`;
    });
  });
}

/** Names the edits that set a cell apart from its last output, tracing each input back to the cell that was edited. */
export function staleReasons(notebook: Notebook, recipes: Recipes, stale: Cell, output: Output): string[] {
  function reasonsOf(cell: Cell, before: Recipe): string[] {
    const { recipe } = recipes(cell.id);
    const place = cell === stale ? '' : ` in "${cell.name}"`;
    const own = settingReasons(cell, before, recipe);
    const inherited: string[] = [];
    for (const [slot, { title }] of Object.entries(CELL_KINDS[cell.type].slots)) {
      const inputs = inputCells(notebook, cell, slot);
      const oldKeys = before.inputs[slot] ?? [];
      const isSameCell = (input: Cell, index: number): boolean =>
        recipes(input.id).key === oldKeys[index] ||
        notebook.history.some(({ cellId, key }) => cellId === input.id && key === oldKeys[index]);
      if (inputs.length !== oldKeys.length || !inputs.every(isSameCell)) {
        own.push(`${title} is now ${inputs.map(({ name }) => `"${name}"`).join(', ') || 'empty'}`);
        continue;
      }
      for (const [index, input] of inputs.entries()) {
        const old = output.upstream[oldKeys[index]];
        if (old && recipes(input.id).key !== oldKeys[index]) inherited.push(...reasonsOf(input, old));
      }
    }
    return [...inherited, ...own.map((reason) => `${reason}${place}.`)];
  }

  const reasons = [...new Set(reasonsOf(stale, output.recipe))];
  if (reasons.length === 0) return ['Its settings changed.'];
  if (reasons.length <= MOST_REASONS) return reasons;
  return [...reasons.slice(0, MOST_REASONS - 1), `${reasons.length - MOST_REASONS + 1} more things changed.`];
}

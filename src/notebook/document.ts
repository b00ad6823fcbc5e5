import type { CellType, TestUse } from './cell-kind';
import type { SettingsOf } from './cells/registry';

export interface CellOf<T extends CellType> {
  id: string;
  type: T;
  /** Unique in its notebook. It is shown, but never hashed: outputs should not hold it. */
  name: string;
  collapsed: boolean;
  settings: SettingsOf<T>;
  /** For each slot, the ids of earlier cells. */
  inputs: Record<string, string[]>;
}

export type Cell<T extends CellType = CellType> = { [Type in T]: CellOf<Type> }[T];

/** What a user edits, and so what undo takes back. */
export interface Draft {
  title: string;
  cells: Cell[];
}

export interface Notebook extends Draft {
  id: string;
  /** The outputs that cells have shown, oldest first. */
  history: { cellId: string; key: string }[];
  /** Only ever grows, whatever is undone or deleted. */
  testUses: TestUse[];
}

/** The cells in a slot, in its order: the order of `context.inputs(slot)` and of anything an output lists by input. */
export function inputCells(draft: Draft, cell: Pick<Cell, 'inputs'>, slot: string): Cell[] {
  return (cell.inputs[slot] ?? []).flatMap((id) => draft.cells.filter((other) => other.id === id));
}

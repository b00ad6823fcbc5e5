import { useShallow } from 'zustand/react/shallow';
import type { CellType } from '../../notebook/cell-kind';
import type { OutputOf } from '../../notebook/cells/registry';
import { type Cell, inputCells } from '../../notebook/document';
import { useLab } from '../state/lab';

export function useInputCells(cell: Pick<Cell, 'inputs'>, slot: string): Cell[] {
  return useLab(useShallow((state) => inputCells(state.notebook, cell, slot)));
}

/** What each cell in a slot shows now; null for one that has not run. */
export function useInputOutputs<T extends CellType>(cell: Pick<Cell, 'inputs'>, slot: string): (OutputOf<T> | null)[] {
  const ids = cell.inputs[slot] ?? [];
  return useLab(useShallow(({ results }) => ids.map((id) => (results.get(id)?.output?.value ?? null) as OutputOf<T>)));
}

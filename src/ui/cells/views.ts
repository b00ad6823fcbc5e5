import { type ComponentType, lazy } from 'react';
import type { CellType } from '../../notebook/cell-kind';
import type { CellViewProps } from './view-props';

/** Each view is loaded when a cell of its type is first shown. */
export const CELL_VIEWS: { [T in CellType]: ComponentType<CellViewProps<T>> } = {
  text: lazy(() => import('./text/text-view')),
  data: lazy(() => import('./data/data-view')),
  vectors: lazy(() => import('./vectors/vectors-view')),
  pretrain: lazy(() => import('./pretrain/pretrain-view')),
  train: lazy(() => import('./train/train-view')),
  evaluate: lazy(() => import('./evaluate/evaluate-view')),
  inspect: lazy(() => import('./inspect/inspect-view')),
  rank: lazy(() => import('./rank/rank-view')),
  probe: lazy(() => import('./probe/probe-view')),
  compare: lazy(() => import('./compare/compare-view')),
  export: lazy(() => import('./export/export-view')),
};

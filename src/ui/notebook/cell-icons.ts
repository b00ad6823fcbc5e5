import {
  Activity,
  ArrowDownWideNarrow,
  FlaskConical,
  GitCompareArrows,
  Grid3x3,
  Layers,
  type LucideIcon,
  Package,
  Rows3,
  Target,
  Type,
  Waypoints,
} from 'lucide-react';
import type { CellType } from '../../notebook/cell-kind';

export const CELL_ICONS: Record<CellType, LucideIcon> = {
  text: Type,
  data: Rows3,
  vectors: Waypoints,
  pretrain: Layers,
  train: Activity,
  evaluate: Target,
  inspect: Grid3x3,
  rank: ArrowDownWideNarrow,
  probe: FlaskConical,
  compare: GitCompareArrows,
  export: Package,
};

import type { CellKind, CellType } from '../cell-kind';
import { type CompareOutput, type CompareSettings, compareCell } from './compare';
import { type DataOutput, type DataSettings, dataCell } from './data';
import { type EvaluateOutput, type EvaluateSettings, evaluateCell } from './evaluate';
import { type ExportOutput, type ExportSettings, exportCell } from './export';
import { type InspectOutput, type InspectSettings, inspectCell } from './inspect';
import { type PretrainOutput, type PretrainSettings, pretrainCell } from './pretrain';
import { type ProbeOutput, type ProbeSettings, probeCell } from './probe';
import { type RankOutput, type RankSettings, rankCell } from './rank';
import { type TextOutput, type TextSettings, textCell } from './text';
import { type TrainOutput, type TrainSettings, trainCell } from './train';
import { type VectorsOutput, type VectorsSettings, vectorsCell } from './vectors';

interface CellShapes {
  text: { settings: TextSettings; output: TextOutput };
  data: { settings: DataSettings; output: DataOutput };
  vectors: { settings: VectorsSettings; output: VectorsOutput };
  pretrain: { settings: PretrainSettings; output: PretrainOutput };
  train: { settings: TrainSettings; output: TrainOutput };
  evaluate: { settings: EvaluateSettings; output: EvaluateOutput };
  inspect: { settings: InspectSettings; output: InspectOutput };
  rank: { settings: RankSettings; output: RankOutput };
  probe: { settings: ProbeSettings; output: ProbeOutput };
  compare: { settings: CompareSettings; output: CompareOutput };
  export: { settings: ExportSettings; output: ExportOutput };
}

export type SettingsOf<T extends CellType> = CellShapes[T]['settings'];
export type OutputOf<T extends CellType> = CellShapes[T]['output'];

export const CELL_KINDS: { [T in CellType]: CellKind<SettingsOf<T>, OutputOf<T>> } = {
  text: textCell,
  data: dataCell,
  vectors: vectorsCell,
  pretrain: pretrainCell,
  train: trainCell,
  evaluate: evaluateCell,
  inspect: inspectCell,
  rank: rankCell,
  probe: probeCell,
  compare: compareCell,
  export: exportCell,
};

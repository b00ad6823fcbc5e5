import type { EpochRecord, StageHistory } from '../../training/history';
import type { Axis, Guide, Lines } from '../figure';

export const EPOCH_AXIS: Axis = { label: 'Epoch', format: 'integer' };

function devSeries(stage: StageHistory, key: 'devLoss' | 'devAccuracy'): Lines['series'] {
  const known = stage.epochs.filter((record) => record[key] !== null);
  if (known.length === 0) return [];
  const measure = (record: EpochRecord): number => record[key] ?? Number.NaN;
  const markers = known.length <= 40;
  return [{ name: 'Dev', x: known.map((record) => record.epoch), y: known.map(measure), colour: 1, markers }];
}

function keptEpoch({ bestEpoch }: StageHistory): Guide[] {
  return bestEpoch === null ? [] : [{ label: 'Kept', x: bestEpoch }];
}

export function lossCurve(stage: StageHistory, title: string): Lines {
  const train = { name: 'Train', x: stage.curve.map(({ epoch }) => epoch), y: stage.curve.map(({ loss }) => loss) };
  return {
    kind: 'lines',
    title,
    x: EPOCH_AXIS,
    y: { label: 'Loss' },
    series: [train, ...devSeries(stage, 'devLoss')],
    guides: keptEpoch(stage),
  };
}

export function accuracyCurve(stage: StageHistory): Lines {
  return {
    kind: 'lines',
    title: 'Dev accuracy',
    x: EPOCH_AXIS,
    y: { label: 'Accuracy', format: 'percent' },
    series: devSeries(stage, 'devAccuracy'),
    guides: keptEpoch(stage),
  };
}

export function lossTitle(stageName: string): string {
  return stageName === 'pretrain' ? 'Pretraining loss' : 'Loss';
}

/** One run's curves. A model that was fitted without the training loop has none. */
export function learningCurves(history: readonly StageHistory[]): Lines[] {
  return history
    .filter((stage) => stage.curve.length > 0)
    .flatMap((stage) => [lossCurve(stage, lossTitle(stage.name)), accuracyCurve(stage)])
    .filter((plot) => plot.series.length > 0);
}

import type { EpochRecord, StageHistory } from '../../training/history';
import type { Axis, Guide, Lines } from '../figure';

export const EPOCH_AXIS: Axis = { label: 'Epoch', format: 'integer' };

const MOST_MARKERS = 30;
/** With fewer epochs than this, a finished run's training loss is drawn within them. */
const ENOUGH_EPOCHS = 3;

const LOSS_TITLES = new Map([
  ['pretrain', 'Pretraining loss'],
  ['train', 'Loss'],
]);

type Line = Lines['series'][number];

function epochLine(stage: StageHistory, key: Exclude<keyof EpochRecord, 'epoch'>): Line {
  const known = stage.epochs.filter((record) => record[key] !== null);
  return {
    ...(key === 'trainLoss' ? { name: 'Train', colour: 0 } : { name: 'Dev', colour: 1 }),
    x: known.map((record) => record.epoch),
    y: known.map((record) => Number(record[key])),
    markers: known.length <= MOST_MARKERS,
  };
}

function stepLine({ curve }: StageHistory): Line {
  return { name: 'Train', colour: 0, x: curve.map(({ epoch }) => epoch), y: curve.map(({ loss }) => loss) };
}

function plotOf(stage: StageHistory, title: string, y: Axis, lines: Line[]): Lines {
  const guides: Guide[] = stage.bestEpoch === null ? [] : [{ label: 'Epoch kept', x: stage.bestEpoch }];
  return { kind: 'lines', title, x: EPOCH_AXIS, y, series: lines.filter(({ x }) => x.length > 0), guides };
}

/** A linear model's fit is a stage too, but it converges within its first round, and its curve is only rounding. */
export function hasCurves(stage: StageHistory): boolean {
  return LOSS_TITLES.has(stage.name);
}

export function lossCurve(stage: StageHistory, grain: 'steps' | 'epochs'): Lines {
  const train = grain === 'steps' ? stepLine(stage) : epochLine(stage, 'trainLoss');
  return plotOf(stage, LOSS_TITLES.get(stage.name) ?? 'Loss', { label: 'Loss' }, [train, epochLine(stage, 'devLoss')]);
}

export function accuracyCurve(stage: StageHistory): Lines {
  return plotOf(stage, 'Dev accuracy', { label: 'Accuracy', format: 'percent' }, [epochLine(stage, 'devAccuracy')]);
}

/** The curves of one finished run. */
export function learningCurves(history: readonly StageHistory[]): Lines[] {
  return history
    .filter(hasCurves)
    .flatMap((stage) => [
      lossCurve(stage, stage.epochs.length < ENOUGH_EPOCHS ? 'steps' : 'epochs'),
      accuracyCurve(stage),
    ])
    .filter((plot) => plot.series.length > 0);
}

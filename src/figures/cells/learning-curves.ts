import type { EpochRecord, StageHistory } from '../../training/history';
import type { Axis, Guide, Lines } from '../figure';
import { extent } from '../ticks';

export const EPOCH_AXIS: Axis = { label: 'Epoch', format: 'integer' };

const MOST_MARKERS = 30;
/** With fewer epochs than this, a finished run's training loss is drawn within them. */
const ENOUGH_EPOCHS = 3;
const FIRST_REACH = 10;
const ENOUGH_SETTLED_POINTS = 6;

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

function lossCurve(stage: StageHistory, grain: 'steps' | 'epochs'): Lines {
  const train = grain === 'steps' ? stepLine(stage) : epochLine(stage, 'trainLoss');
  return plotOf(stage, LOSS_TITLES.get(stage.name) ?? 'Loss', { label: 'Loss' }, [train, epochLine(stage, 'devLoss')]);
}

function accuracyCurve(stage: StageHistory): Lines {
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

/** Once the first epoch is well over, its spikes are cut off, or they would flatten all that follows. */
function withSettledRange(plot: Lines): Lines {
  const later = plot.series.flatMap(({ x, y }) => y.filter((_, at) => x[at] >= 1));
  const [low, high] = extent([later]);
  if (later.length < ENOUGH_SETTLED_POINTS || low === high) return plot;
  const margin = (high - low) / 4;
  return { ...plot, y: { ...plot.y, range: [Math.max(0, low - margin), high + margin] } };
}

/** The curves of a stage under way, on an axis that doubles until it has all its epochs. */
export function liveCurves(stage: StageHistory, epochs: number): Lines[] {
  if (!hasCurves(stage)) return [];
  const expectsAccuracy = stage.name === 'train' && stage.epochs.at(0)?.devAccuracy !== null;
  const plots = [withSettledRange(lossCurve(stage, 'steps')), ...(expectsAccuracy ? [accuracyCurve(stage)] : [])];
  const reach = Math.max(FIRST_REACH, 2 ** Math.ceil(Math.log2(stage.epochs.length + 1)));
  const x: Axis = { ...EPOCH_AXIS, range: [0, Math.min(reach, Math.max(1, epochs))] };
  return plots.map((plot) => ({ ...plot, title: `${plot.title} so far`, x, guides: [] }));
}

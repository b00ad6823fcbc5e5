import { type Ink, NEGATIVE, POSITIVE } from '../colours';
import type { Waterfall } from '../figure';
import { formatNumber, formatSigned } from '../numbers';
import { BAR_FILL, fitted, rowAxis } from './axes';
import type { Chart, Mark } from './chart';

export interface WaterfallBar {
  label: string;
  value: number;
  from: number;
  to: number;
  ink: Ink;
  text: string;
}

export function stepBar(label: string, value: number, from: number, digits?: number): WaterfallBar {
  return {
    label,
    value,
    from,
    to: from + value,
    ink: value < 0 ? NEGATIVE : POSITIVE,
    text: formatSigned(value, digits),
  };
}

/** The start and the end stand on zero; each step begins where the one before it ended. */
export function waterfallBars({ start, steps, end }: Waterfall): WaterfallBar[] {
  const total = ({ label, value }: Waterfall['start']): WaterfallBar => {
    return { label, value, from: 0, to: value, ink: 'muted', text: formatNumber(value, { digits: 3 }) };
  };
  const bars = [total(start)];
  for (const { label, value } of steps) bars.push(stepBar(label, value, bars[bars.length - 1].to));
  return [...bars, total(end)];
}

export function waterfallChart(plot: Waterfall): Chart {
  const bars = waterfallBars(plot).map((bar, row) => ({ ...bar, row }));
  const boxes = (ink: Ink, name?: string): Mark => {
    const chosen = bars.filter((bar) => bar.ink === ink);
    return {
      kind: 'boxes',
      name,
      ink,
      x: chosen.map((bar) => bar.from),
      toX: chosen.map((bar) => bar.to),
      y: chosen.map((bar) => bar.row - BAR_FILL / 2),
      toY: chosen.map((bar) => bar.row + BAR_FILL / 2),
      hints: chosen.map((bar) => `${bar.label}: ${bar.text}`),
    };
  };
  const joined = bars.slice(0, -1);
  const links: Mark = {
    kind: 'line',
    ink: 'muted',
    thin: true,
    x: joined.flatMap(({ to }) => [to, to, Number.NaN]),
    y: joined.flatMap(({ row }) => [row + BAR_FILL / 2, row + 1 - BAR_FILL / 2, Number.NaN]),
  };
  const values: Mark = {
    kind: 'labels',
    ink: 'muted',
    x: bars.map((bar) => Math.max(bar.from, bar.to)),
    y: bars.map((bar) => bar.row),
    texts: bars.map((bar) => bar.text),
  };
  const labels = bars.map((bar) => bar.label);
  return {
    x: fitted(plot.x, [[0], bars.map((bar) => bar.to)], 0.04, 0.2),
    y: rowAxis('', labels),
    marks: [boxes('muted'), boxes(POSITIVE, 'Raises it'), boxes(NEGATIVE, 'Lowers it'), links, values],
  };
}

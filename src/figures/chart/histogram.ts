import type { Histogram } from '../figure';
import { formatNumber } from '../numbers';
import { fitted, guideValues, withGuides } from './axes';
import type { Chart, Mark } from './chart';

/** The share of a bin that its bars fill. */
const BIN_FILL = 0.92;

export function histogramChart(plot: Histogram): Chart {
  const { edges, series } = plot;
  const across = (bin: number, share: number): number =>
    edges[bin] + (edges[bin + 1] - edges[bin]) * ((1 - BIN_FILL) / 2 + (BIN_FILL * share) / series.length);
  const marks = series.map(
    ({ name, counts }, ink): Mark => ({
      kind: 'boxes',
      name,
      ink,
      x: counts.map((_, bin) => across(bin, ink)),
      toX: counts.map((_, bin) => across(bin, ink + 1)),
      y: counts.map(() => 0),
      toY: counts,
      hints: counts.map((count, bin) => `${edges[bin]} to ${edges[bin + 1]}: ${formatNumber(count)}`),
    }),
  );
  const heights = [[0], ...series.map(({ counts }) => counts), guideValues(plot, 'y')];
  const whole = series.every(({ counts }) => counts.every(Number.isInteger));
  const y = fitted({ format: whole ? 'integer' : undefined, ...plot.y }, heights, 0);
  return withGuides(plot, { x: fitted(plot.x, [edges, guideValues(plot, 'x')], 0.01, 0.01), y, marks });
}

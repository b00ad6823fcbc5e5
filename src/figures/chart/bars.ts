import { symmetricRange } from '../colours';
import type { Bars, Column } from '../figure';
import { digitsFor, formatNumber } from '../numbers';
import { extent } from '../ticks';
import { BAR_FILL, fitted, guideValues, rowAxis, withGuides } from './axes';
import type { Chart, Mark } from './chart';

/** All the bars' values get as many decimals as the longest needs. */
export function barStyle({ x, series }: Bars): Omit<Column, 'title'> {
  const lists = series.map(({ values }) => values);
  if (x.format === 'percent') return { format: 'percent' };
  return { digits: lists.flat().every(Number.isInteger) ? 0 : digitsFor(symmetricRange(lists)[1]) };
}

export function barsChart(plot: Bars): Chart {
  const thickness = BAR_FILL / plot.series.length;
  const style = barStyle(plot);
  const marks = plot.series.flatMap(({ name, values }, ink): Mark[] => {
    const tops = values.map((_, row) => row - BAR_FILL / 2 + ink * thickness);
    const texts = values.map((value) => formatNumber(value, style));
    const hints = texts.map((text, row) => `${plot.categories[row]}: ${text}`);
    const toY = tops.map((top) => top + thickness);
    const ends = values.map((value) => Math.max(0, value));
    const boxes: Mark = { kind: 'boxes', name, ink, x: values.map(() => 0), toX: values, y: tops, toY, hints };
    return [boxes, { kind: 'labels', ink: 'muted', x: ends, y: tops.map((top) => top + thickness / 2), texts }];
  });
  const values = [[0], ...plot.series.map((series) => series.values), guideValues(plot, 'x')];
  // A bar's value is written beyond its end, so a fixed range also gets some room, though too little for a tick.
  const x = plot.x.range
    ? fitted({ ...plot.x, range: undefined }, [plot.x.range], 0, 0.095)
    : fitted(plot.x, values, extent(values)[0] < 0 ? 0.04 : 0, 0.2);
  return withGuides(plot, { x, y: rowAxis(plot.categoryLabel, plot.categories), marks });
}

import type { Intervals } from '../figure';
import { formatNumber } from '../numbers';
import { fitted, guideValues, rowAxis, withGuides } from './axes';
import type { Chart, Mark } from './chart';

export function intervalsChart(plot: Intervals): Chart {
  const { rows } = plot;
  const show = (value: number): string => formatNumber(value, plot.x.format === 'percent' ? { format: 'percent' } : {});
  const y = rows.map((_, row) => row);
  const references = rows.map((row) => row.reference ?? Number.NaN);
  const marks: Mark[] = [
    {
      kind: 'line',
      ink: 0,
      x: rows.flatMap(({ low, high }) => [low, high, Number.NaN]),
      y: y.flatMap((row) => [row, row, Number.NaN]),
    },
    {
      kind: 'points',
      name: 'Estimate and interval',
      ink: 0,
      x: rows.map((row) => row.value),
      y,
      hints: rows.map((row) => `${row.label}: ${show(row.value)} (${show(row.low)} to ${show(row.high)})`),
    },
  ];
  if (references.some(Number.isFinite)) {
    const name = plot.referenceLabel ?? 'Reference';
    const hints = references.map((value) => `${name}: ${show(value)}`);
    marks.push({ kind: 'points', name, ink: 1, hollow: true, x: references, y, hints });
  }
  const x = fitted(plot.x, [...marks.map((mark) => mark.x), guideValues(plot, 'x')], 0.08, 0.08);
  const labels = rows.map((row) => row.label);
  return withGuides(plot, { x, y: rowAxis(plot.categoryLabel, labels), marks });
}

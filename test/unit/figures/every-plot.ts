import { binValues } from '../../../src/figures/bins';
import type { Plot } from '../../../src/figures/figure';

/** One plot of each kind, with `text` wherever a user's words can stand. */
export function everyPlot(text: string, values = [0.2, -0.4, 0.9]): Plot[] {
  const [title, axis, names] = [text, { label: text }, values.map(() => text)];
  const steps = values.map((_, index) => index);
  const guides = [{ label: text, y: 0.5 }];
  const series = [
    { name: text, x: steps, y: values },
    { name: text, x: steps, y: values.toReversed() },
  ];
  return [
    { kind: 'lines', title, x: axis, y: axis, series, guides },
    { kind: 'scatter', title, x: axis, y: axis, series: series.map((one) => ({ ...one, labels: names })), guides },
    { kind: 'bars', title, x: axis, categoryLabel: text, categories: names, series: [{ name: text, values }] },
    { kind: 'histogram', title, x: axis, y: axis, ...binValues([{ name: text, values }]) },
    {
      kind: 'intervals',
      title,
      x: axis,
      categoryLabel: text,
      referenceLabel: text,
      rows: values.map((value) => ({ label: text, value, low: value - 0.1, high: value + 0.2, reference: 0 })),
    },
    {
      kind: 'heatmap',
      title,
      rows: { label: text, ticks: [text] },
      columns: { label: text, ticks: names },
      values,
      valueLabel: text,
      scale: 'diverging',
    },
    {
      kind: 'waterfall',
      title,
      x: axis,
      start: { label: text, value: 1 },
      steps: values.map((value) => ({ label: text, value })),
      end: { label: text, value: values.reduce((sum, value) => sum + value, 1) },
    },
  ];
}

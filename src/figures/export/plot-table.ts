import { waterfallBars } from '../chart/waterfall';
import type { Plot, Table, TableValue } from '../figure';

function headerAndRows(plot: Plot): [string[], TableValue[][]] {
  switch (plot.kind) {
    case 'lines':
      return [
        ['Series', plot.x.label, plot.y.label],
        plot.series.flatMap(({ name, x, y }) => x.map((value, index) => [name, value, y[index]])),
      ];
    case 'scatter':
      return [
        ['Series', plot.x.label, plot.y.label, 'Label'],
        plot.series.flatMap(({ name, x, y, labels }) =>
          x.map((value, index) => [name, value, y[index], labels?.[index] ?? null]),
        ),
      ];
    case 'bars':
      return [
        [plot.categoryLabel, ...plot.series.map((series) => series.name)],
        plot.categories.map((category, row) => [category, ...plot.series.map((series) => series.values[row])]),
      ];
    case 'histogram':
      return [
        [`${plot.x.label} from`, `${plot.x.label} to`, ...plot.series.map((series) => series.name)],
        plot.edges.slice(1).map((to, bin) => [plot.edges[bin], to, ...plot.series.map((series) => series.counts[bin])]),
      ];
    case 'intervals':
      return [
        [plot.categoryLabel, plot.x.label, 'Low', 'High', plot.referenceLabel ?? 'Reference'],
        plot.rows.map(({ label, value, low, high, reference }) => [label, value, low, high, reference ?? null]),
      ];
    case 'heatmap': {
      // One line a cell, with positions: words repeat, so they could not head the columns.
      const { rows, columns } = plot;
      return [
        ['Row', rows.label, 'Column', columns.label, plot.valueLabel],
        Array.from(plot.values, (value, index) => {
          const [row, column] = [Math.floor(index / columns.ticks.length), index % columns.ticks.length];
          return [row + 1, rows.ticks[row], column + 1, columns.ticks[column], value];
        }),
      ];
    }
    case 'waterfall':
      return [
        ['Step', 'Value', 'Running total'],
        waterfallBars(plot).map(({ label, value, to }) => [label, value, to]),
      ];
  }
}

/** The numbers behind a plot. */
export function plotTable(plot: Plot): Table {
  const [header, rows] = headerAndRows(plot);
  return { kind: 'table', title: plot.title, columns: header.map((title) => ({ title })), rows };
}

import type { Axis, Heatmap, Plot } from './figure';
import { formatNumber, formatSigned } from './numbers';
import { extent } from './ticks';

const MOST_LISTED = 8;

function listed(items: string[]): string {
  if (items.length === 0) return 'No data';
  const more = items.length - MOST_LISTED;
  return [...items.slice(0, MOST_LISTED), ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}

function on({ format }: Axis, value: number): string {
  return formatNumber(value, format === 'percent' ? { format } : {});
}

/** The first place of the greatest finite value, or -1. */
function peakOf(values: ArrayLike<number>): number {
  return Array.prototype.indexOf.call(values, extent([values])[1]);
}

function describeHeatmap({ rows, columns, values, valueLabel }: Heatmap): string {
  const shape = `Heatmap of ${valueLabel}: ${rows.ticks.length} rows (${rows.label}) by ${columns.ticks.length} columns (${columns.label}).`;
  const peak = peakOf(values);
  if (peak < 0) return shape;
  const [row, column] = [Math.floor(peak / columns.ticks.length), peak % columns.ticks.length];
  return `${shape} The highest is ${formatNumber(values[peak])}, at ${rows.ticks[row]} and ${columns.ticks[column]}.`;
}

/** What a plot shows, for someone who cannot see it. */
export function describePlot(plot: Plot): string {
  switch (plot.kind) {
    case 'lines': {
      const courses = plot.series.map(({ name, y }) =>
        y.length ? `${name} goes from ${on(plot.y, y[0])} to ${on(plot.y, y[y.length - 1])}` : `${name} is empty`,
      );
      return `Line plot of ${plot.y.label} against ${plot.x.label}. ${listed(courses)}.`;
    }
    case 'scatter': {
      const sizes = plot.series.map(({ name, x }) => `${name}: ${formatNumber(x.length)} points`);
      return `Scatter plot of ${plot.y.label} against ${plot.x.label}. ${listed(sizes)}.`;
    }
    case 'bars': {
      const rows = plot.categories.map(
        (category, row) => `${category}: ${plot.series.map(({ values }) => on(plot.x, values[row])).join(', ')}`,
      );
      return `Bars of ${plot.x.label} by ${plot.categoryLabel}. ${listed(rows)}.`;
    }
    case 'histogram': {
      const peaks = plot.series.map(({ name, counts }) => {
        const bin = peakOf(counts);
        return `${name} peaks between ${on(plot.x, plot.edges[bin])} and ${on(plot.x, plot.edges[bin + 1])}`;
      });
      return `Histogram of ${plot.x.label}. ${listed(peaks)}.`;
    }
    case 'intervals': {
      const rows = plot.rows.map(
        ({ label, value, low, high }) => `${label}: ${on(plot.x, value)} (${on(plot.x, low)} to ${on(plot.x, high)})`,
      );
      return `${plot.x.label} with intervals. ${listed(rows)}.`;
    }
    case 'heatmap':
      return describeHeatmap(plot);
    case 'waterfall': {
      const { start, steps, end } = plot;
      const changes = listed(steps.map(({ label, value }) => `${label} ${formatSigned(value)}`));
      return `Waterfall from ${start.label}, ${formatNumber(start.value)}, to ${end.label}, ${formatNumber(end.value)}. ${changes}.`;
    }
  }
}

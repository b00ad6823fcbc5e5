import { type Ink, NEGATIVE, POSITIVE, symmetricRange } from './colours';
import type {
  Axis,
  Bars,
  Column,
  Guide,
  Heatmap,
  Histogram,
  Intervals,
  Lines,
  Plot,
  Scatter,
  Waterfall,
} from './figure';
import { digitsFor, formatNumber, formatSigned } from './numbers';
import { extent } from './ticks';

/** Every plot but a heatmap comes down to these marks on two axes, so that the screen and the SVG cannot disagree. */
export interface Chart {
  x: ChartAxis;
  y: ChartAxis;
  marks: Mark[];
}

export interface ChartAxis extends Axis {
  range: [number, number];
  /** The names of positions 0, 1, 2 and so on. */
  categories?: string[];
}

/** A mark with a name is in the legend. A NaN breaks a line. */
export type Mark = { name?: string; ink: Ink; x: number[]; y: number[] } & (
  | { kind: 'line'; dashed?: boolean; markers?: boolean; thin?: boolean }
  | { kind: 'points'; hints?: string[]; hollow?: boolean; crowded?: boolean }
  | { kind: 'boxes'; toX: number[]; toY: number[]; hints: string[] }
  | { kind: 'labels'; texts: string[] }
);

const CROWD = 60;
/** The share of a row or a bin that its bars fill. */
const BAR_FILL = 0.72;
const BIN_FILL = 0.92;

function fitted(axis: Axis, lists: number[][], before = 0.04, after = 0.04): ChartAxis {
  if (axis.range && axis.range[0] !== axis.range[1]) return { ...axis, range: axis.range };
  const [low, high] = extent(lists);
  if (low === high) return { ...axis, range: before === 0 ? [low, low + 1] : [low - 0.5, high + 0.5] };
  return { ...axis, range: [low - before * (high - low), high + after * (high - low)] };
}

function rowAxis(label: string, categories: string[]): ChartAxis {
  return { label, categories, range: [Math.max(1, categories.length) - 0.5, -0.5] };
}

function guideValues({ guides = [] }: { guides?: Guide[] }, side: 'x' | 'y'): number[] {
  return guides.flatMap((guide) => {
    if (side === 'x') return 'x' in guide ? [guide.x] : [];
    return 'y' in guide ? [guide.y] : [];
  });
}

function withGuides({ guides = [] }: { guides?: Guide[] }, chart: Chart): Chart {
  const [x, y] = [chart.x.range, chart.y.range];
  const diagonal = [Math.max(x[0], y[0]), Math.min(x[1], y[1])];
  const lines = guides.map((guide, index): Mark => {
    const ink = index === 0 ? 'muted' : chart.marks.length + index;
    const line = { kind: 'line', name: guide.label, ink, dashed: true, thin: true } as const;
    if ('x' in guide) return { ...line, x: [guide.x, guide.x], y };
    if ('y' in guide) return { ...line, x, y: [guide.y, guide.y] };
    return { ...line, x: diagonal, y: diagonal };
  });
  return { ...chart, marks: [...chart.marks, ...lines] };
}

function seriesChart(plot: Lines | Scatter): Chart {
  const marks: Mark[] =
    plot.kind === 'lines'
      ? plot.series.map(({ colour, markers, ...series }, index) => ({
          ...series,
          kind: 'line',
          ink: colour ?? index,
          markers: markers || series.x.length === 1,
        }))
      : plot.series.map(({ colour, labels, ...series }, index) => ({
          ...series,
          kind: 'points',
          ink: colour ?? index,
          hints: labels,
          crowded: series.x.length > CROWD,
        }));
  return withGuides(plot, {
    x: fitted(plot.x, [...marks.map((mark) => mark.x), guideValues(plot, 'x')]),
    y: fitted(plot.y, [...marks.map((mark) => mark.y), guideValues(plot, 'y')]),
    marks,
  });
}

/** All the bars' values get as many decimals as the longest needs. */
export function barStyle({ x, series }: Bars): Omit<Column, 'title'> {
  const lists = series.map(({ values }) => values);
  if (x.format === 'percent') return { format: 'percent' };
  return { digits: lists.flat().every(Number.isInteger) ? 0 : digitsFor(symmetricRange(lists)[1]) };
}

function barsChart(plot: Bars): Chart {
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

function histogramChart(plot: Histogram): Chart {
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

function intervalsChart(plot: Intervals): Chart {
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

function waterfallChart(plot: Waterfall): Chart {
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

export function chartOf(plot: Exclude<Plot, Heatmap>): Chart {
  switch (plot.kind) {
    case 'lines':
    case 'scatter':
      return seriesChart(plot);
    case 'bars':
      return barsChart(plot);
    case 'histogram':
      return histogramChart(plot);
    case 'intervals':
      return intervalsChart(plot);
    case 'waterfall':
      return waterfallChart(plot);
  }
}

/** A lone series needs no legend: the title and the axes name it. */
export function legendOf({ marks }: Chart): (Mark & { name: string })[] {
  const named = marks.flatMap((mark) => (mark.name ? [{ ...mark, name: mark.name }] : []));
  return named.length > 1 ? named : [];
}

/** The height of the area inside the axes, in pixels. */
export function heightOf({ y, marks }: Chart): number {
  if (!y.categories) return 210;
  const barsInRow = marks.filter((mark) => mark.kind === 'boxes' && mark.x.length === y.categories?.length).length;
  return Math.max(1, y.categories.length) * Math.max(24, 17 * barsInRow);
}

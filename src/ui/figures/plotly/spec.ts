import type { Dash, Data, LayoutAxis } from 'plotly.js';
import { type ChartAxis, heightOf, legendOf, type Mark } from '../../../figures/chart/chart';
import { chartOf } from '../../../figures/chart/chart-of';
import { inkColour, type Palette } from '../../../figures/colours';
import type { ChartPlot } from '../../../figures/figure';
import { shortened, widestOf } from '../../../figures/text-width';
import { ticksIn } from '../../../figures/ticks';
import {
  asText,
  axisTitle,
  baseLayout,
  MEASURED_SIZE,
  namedTicks,
  type PlotlySpec,
  TICK_GAP,
  TITLE_ROOM,
} from './parts';

const USUAL_WIDTH = 440;
const RIGHT = 20;
/** As in our own SVG. Plotly takes any pattern, though its types list only the named ones. */
const DASHES = '5px,3px' as Dash;
const LEGEND_LINE = 20;
/** Plotly sets a name as close to the next key as to its own. */
const LEGEND_GAP = '\u00a0'.repeat(3);
const LEGEND_KEY = 55;
/** The room for the ticks and the title under the axes. */
const FOOT = 16 + TITLE_ROOM;

function traceOf(mark: Mark, palette: Palette, width: number): Data {
  const color = inkColour(mark.ink, palette);
  const name = asText(shortened(mark.name ?? '', MEASURED_SIZE, width - 2 * LEGEND_KEY));
  const shared = { x: mark.x, y: mark.y, name: name + LEGEND_GAP, showlegend: name !== '' };
  switch (mark.kind) {
    case 'line':
      return {
        ...shared,
        type: 'scatter',
        mode: mark.markers ? 'lines+markers' : 'lines',
        line: { color, width: mark.thin ? 1 : 2, dash: mark.dashed ? DASHES : 'solid' },
        marker: { size: 5 },
        hovertext: name,
        hoverinfo: mark.thin || !name ? 'skip' : 'x+y+text',
      };
    case 'points':
      return {
        ...shared,
        type: 'scatter',
        mode: 'markers',
        marker: {
          color,
          size: mark.crowded ? 5 : 8,
          opacity: mark.crowded ? 0.55 : 1,
          symbol: mark.hollow ? 'circle-open' : 'circle',
          line: { width: mark.hollow ? 2 : 0 },
        },
        hovertext: mark.hints?.map((hint) => asText(shortened(hint, MEASURED_SIZE, 0.8 * width))),
        hoverinfo: mark.hints ? 'text' : 'x+y',
      };
    case 'boxes':
      return {
        ...shared,
        type: 'bar',
        x: mark.x.map((from, index) => (from + mark.toX[index]) / 2),
        width: mark.x.map((from, index) => Math.abs(mark.toX[index] - from)),
        base: mark.y,
        y: mark.y.map((from, index) => mark.toY[index] - from),
        marker: { color, line: { width: 0 } },
        hovertext: mark.hints.map(asText),
        hoverinfo: 'text',
      } as Data;
    case 'labels':
      return {
        ...shared,
        type: 'scatter',
        mode: 'text',
        text: mark.texts.map((text) => `\u00a0${asText(text)}`),
        textposition: 'middle right',
        textfont: { color: palette.text },
        cliponaxis: false,
        hoverinfo: 'skip',
      };
  }
}

function numberAxis({ label, range, format }: ChartAxis, palette: Palette): Partial<LayoutAxis> {
  const fewWholeNumbers = format === 'integer' && range[1] - range[0] < 10;
  return {
    type: 'linear',
    title: axisTitle(label),
    range: [...range],
    gridcolor: palette.grid,
    zeroline: false,
    nticks: 8,
    ticklabeloverflow: 'allow',
    ...TICK_GAP,
    separatethousands: true,
    exponentformat: 'none',
    hoverformat: ',.4~r',
    ...(format === 'percent' && { tickformat: '~%', hoverformat: '.1%' }),
    ...(fewWholeNumbers && { dtick: 1 }),
  };
}

/** Plotly lays out a long legend in columns as wide as its widest entry. */
function legendLines(names: string[], width: number): number {
  const entry = widestOf(names, MEASURED_SIZE) + LEGEND_KEY;
  const inOneLine = widestOf([names.join('')], MEASURED_SIZE) + names.length * LEGEND_KEY <= width;
  return inOneLine ? Math.min(1, names.length) : Math.ceil(names.length / Math.max(1, Math.floor(width / entry)));
}

/** A width of 0 is a place that has not been measured yet. */
export function plotlySpec(plot: ChartPlot, palette: Palette, measured: number): PlotlySpec {
  const [chart, width] = [chartOf(plot), measured || USUAL_WIDTH];
  const rows = chart.y.categories && namedTicks(chart.y.categories, 0.45 * width);
  const numbers = ticksIn(chart.y.range, 7, chart.y.format).map((tick) => tick.text);
  const left = 10 + (rows ? rows.room : TITLE_ROOM + widestOf(numbers, MEASURED_SIZE));
  const names = legendOf(chart).map((mark) => mark.name);
  const legendRoom = names.length > 0 ? 6 + LEGEND_LINE * legendLines(names, width - left - RIGHT) : 0;
  const margin = { l: left, r: RIGHT, t: 8, b: FOOT + 8 + legendRoom };
  return {
    data: chart.marks.map((mark) => traceOf(mark, palette, width)),
    layout: {
      ...baseLayout(palette, width, margin.t + heightOf(chart) + margin.b),
      margin,
      barmode: 'overlay',
      showlegend: names.length > 0,
      // Below, so that the axes of neighbouring plots line up whatever their legends hold.
      legend: { orientation: 'h', x: 0, y: -FOOT / heightOf(chart), yanchor: 'top', traceorder: 'normal' },
      xaxis: { ...numberAxis(chart.x, palette), showline: true, linecolor: palette.muted },
      yaxis: rows
        ? { ...rows.axis, range: [...chart.y.range], tickfont: { color: palette.text } }
        : numberAxis(chart.y, palette),
    },
  };
}

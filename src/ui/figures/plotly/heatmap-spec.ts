import type { Data } from 'plotly.js';
import { colourRange, hexOf, type Palette } from '../../../figures/colours';
import type { Heatmap } from '../../../figures/figure';
import { formatNumber } from '../../../figures/numbers';
import { asText, axisTitle, baseLayout, FONT_SIZE, namedTicks, type PlotlySpec, TITLE_ROOM } from './parts';

const COLOUR_BAR_ROOM = 84;
const TALLEST = 420;

export function heatmapSpec(plot: Heatmap, palette: Palette, width: number): PlotlySpec {
  const { rows, columns, values, valueLabel } = plot;
  const [rowCount, columnCount] = [rows.ticks.length, columns.ticks.length];
  const cellHeight = Math.min(56, TALLEST / rowCount);
  const left = namedTicks(rows.ticks, 0.3 * width, Math.ceil(FONT_SIZE / cellHeight));
  const across = Math.max(1, width - left.room - TITLE_ROOM - COLOUR_BAR_ROOM) / columnCount;
  const below = namedTicks(columns.ticks, 120, Math.ceil(FONT_SIZE / across));
  const turned = below.room > across;
  const margin = {
    l: left.room + TITLE_ROOM + 10,
    r: COLOUR_BAR_ROOM,
    t: 8,
    b: (turned ? below.room : FONT_SIZE) + TITLE_ROOM + 8,
  };

  const z = rows.ticks.map((_, row) => columns.ticks.map((_, column) => values[row * columnCount + column]));
  const scale = palette.scales[plot.scale];
  const [zmin, zmax] = colourRange(plot);
  const trace = {
    type: 'heatmap',
    z,
    zmin,
    zmax,
    colorscale: scale.map((colour, stop) => [stop / (scale.length - 1), hexOf(colour)]),
    colorbar: { title: { ...axisTitle(valueLabel), side: 'right' }, thickness: 10, outlinewidth: 0, ypad: 0 },
    hoverinfo: 'text',
    hovertext: z.map((line, row) =>
      line.map((value, column) => asText(`${rows.ticks[row]}, ${columns.ticks[column]}: ${formatNumber(value)}`)),
    ),
    ...(plot.showValues && {
      text: z.map((line) => line.map((value) => formatNumber(value))),
      texttemplate: '%{text}',
    }),
  };
  return {
    data: [trace as unknown as Data],
    layout: {
      ...baseLayout(palette, width, margin.t + Math.max(112, rowCount * cellHeight) + margin.b),
      margin,
      xaxis: { ...below.axis, title: axisTitle(columns.label), tickangle: turned ? -90 : 0 },
      yaxis: { ...left.axis, title: axisTitle(rows.label), range: [rowCount - 0.5, -0.5] },
    },
  };
}

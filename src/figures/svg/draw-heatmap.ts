import { colourAt, colourRange, hexOf, type Palette, textOn } from '../colours';
import type { Heatmap, HeatmapAxis } from '../figure';
import { type Content, element } from '../markup';
import { shortened, textWidth, widestOf } from '../text-width';
import { ticksIn } from '../ticks';
import { type Drawing, FONT_SIZE, label, PADDING, rule, TITLE_ROOM } from './drawing';

const TICK_SIZE = 11;
const WIDEST_TICK = 170;
const LONGEST_SIDE = 1100;
const BAR_STEPS = 64;

interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
  side: number;
}

/** Square cells, large enough for every label until the plot would outgrow a page. */
function cellSide({ rows, columns }: Heatmap): number {
  const longest = Math.max(1, rows.ticks.length, columns.ticks.length);
  return Math.min(Math.max(13, Math.min(64, 260 / longest)), LONGEST_SIDE / longest);
}

/** As many of the axis's labels as fit without overlapping. */
function shownTicks({ ticks }: HeatmapAxis, cell: number): { position: number; text: string }[] {
  const stride = Math.ceil(TICK_SIZE / cell);
  return ticks.flatMap((text, position) =>
    position % stride === 0 ? [{ position, text: shortened(text, TICK_SIZE, WIDEST_TICK) }] : [],
  );
}

/** One path for each colour keeps a matrix of 512 × 512 cells to a few megabytes. */
function drawCells(plot: Heatmap, { left, top, side }: Area, palette: Palette): Content {
  const range = colourRange(plot);
  const columns = plot.columns.ticks.length;
  const paths = new Map<string, string>();
  for (let index = 0; index < plot.values.length; index++) {
    if (!Number.isFinite(plot.values[index])) continue;
    const fill = hexOf(colourAt(palette.scales[plot.scale], range, plot.values[index]));
    paths.set(fill, `${paths.get(fill) ?? ''}M${index % columns} ${Math.floor(index / columns)}h1v1h-1z`);
  }
  const transform = `translate(${left} ${top}) scale(${side})`;
  const cells = [...paths].map(([fill, d]) => element('path', { d, fill }));
  return element('g', { transform, 'shape-rendering': 'crispEdges' }, cells);
}

function drawOverCells(plot: Heatmap, { left, top, width, height, side }: Area, palette: Palette): Content {
  const range = colourRange(plot);
  const columns = plot.columns.ticks.length;
  const dots = [...new Set(plot.marks)].map((index) =>
    element('circle', {
      cx: left + ((index % columns) + 0.5) * side,
      cy: top + (Math.floor(index / columns) + 0.5) * side,
      r: Math.min(2.5, side / 11),
      fill: textOn(colourAt(palette.scales[plot.scale], range, plot.values[index])),
    }),
  );
  const borders = [
    plot.rows.borders?.map((row) => rule(left, top + row * side, left + width, top + row * side, '#ffffff')),
    plot.columns.borders?.map((at) => rule(left + at * side, top, left + at * side, top + height, '#ffffff')),
  ];
  return [
    element('g', { 'stroke-opacity': 0.45 }, borders),
    dots,
    element('rect', { x: left, y: top, width, height, fill: 'none', stroke: palette.muted, 'stroke-width': 0.5 }),
  ];
}

function drawColourBar(
  plot: Heatmap,
  left: number,
  top: number,
  height: number,
  palette: Palette,
): { content: Content; right: number } {
  const range = colourRange(plot);
  const ticks = ticksIn(range, Math.min(4, height / 40));
  const y = (value: number): number => top + (height * (range[1] - value)) / (range[1] - range[0]);
  const steps = Array.from({ length: BAR_STEPS }, (_, step) => {
    const fill = hexOf(colourAt(palette.scales[plot.scale], [BAR_STEPS - 1, 0], step));
    // Each step runs to the bottom, under the next, so that no viewer shows seams.
    const from = (height * step) / BAR_STEPS;
    return element('rect', { x: left, y: top + from, width: 10, height: height - from, fill });
  });
  const tickTexts = ticks.map((tick) => tick.text);
  const right = left + 16 + widestOf(tickTexts, TICK_SIZE) + TITLE_ROOM;
  const content = [
    steps,
    ticks.map(({ value, text }) => [
      rule(left + 10, y(value), left + 13, y(value), palette.muted),
      label(text, left + 16, y(value), { size: TICK_SIZE }),
    ]),
    label(plot.valueLabel, right - 8, top + height / 2, { anchor: 'middle', turn: -90 }),
  ];
  return { content, right };
}

export function drawHeatmap(plot: Heatmap, palette: Palette): Drawing {
  const side = cellSide(plot);
  const [rowTicks, columnTicks] = [shownTicks(plot.rows, side), shownTicks(plot.columns, side)];
  const [rowRoom, columnRoom] = [rowTicks, columnTicks].map((ticks) =>
    ticks.reduce((widest, { text }) => Math.max(widest, textWidth(text, TICK_SIZE)), 0),
  );
  const [width, height] = [side * plot.columns.ticks.length, side * plot.rows.ticks.length];
  const barHeight = Math.max(Math.min(height, 260), 100, textWidth(plot.valueLabel, FONT_SIZE));
  const overhang = Math.max(0, textWidth(plot.rows.label, FONT_SIZE) - height) / 2;
  const [left, top] = [Math.ceil(PADDING + TITLE_ROOM + rowRoom + 5), Math.ceil(PADDING + overhang)];
  const area = { left, top, width, height, side };
  const turned = columnRoom > side - 2;
  const below = top + height + 5 + (turned ? columnRoom : TICK_SIZE) + TITLE_ROOM;
  const bar = drawColourBar(plot, left + width + 14, top, barHeight, palette);

  const content = [
    drawCells(plot, area, palette),
    drawOverCells(plot, area, palette),
    rowTicks.map(({ position, text }) =>
      label(text, left - 5, top + (position + 0.5) * side, { anchor: 'end', size: TICK_SIZE }),
    ),
    columnTicks.map(({ position, text }) => {
      const x = left + (position + 0.5) * side;
      if (turned) return label(text, x, top + height + 5, { anchor: 'end', turn: -90, size: TICK_SIZE });
      return label(text, x, top + height + 11, { anchor: 'middle', size: TICK_SIZE });
    }),
    label(plot.rows.label, PADDING + 6, top + height / 2, { anchor: 'middle', turn: -90 }),
    label(plot.columns.label, left + width / 2, below - 8, { anchor: 'middle' }),
    bar.content,
  ];
  return { width: bar.right + PADDING, height: Math.max(below, top + barHeight) + PADDING, content };
}

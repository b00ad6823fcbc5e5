import { chartOf } from '../chart';
import { LIGHT } from '../colours';
import { describePlot } from '../describe';
import type { Plot } from '../figure';
import { element, type Markup } from '../markup';
import { drawChart } from './draw-chart';
import { drawHeatmap } from './draw-heatmap';
import { FONT_SIZE } from './drawing';

/**
 * A plot for a paper: shapes and live text on white, with no bitmap, style sheet or id.
 * The title is metadata only, since a paper gives the figure its own caption.
 */
export function plotSvg(plot: Plot): Markup {
  const drawing = plot.kind === 'heatmap' ? drawHeatmap(plot) : drawChart(chartOf(plot));
  const [width, height] = [Math.ceil(drawing.width), Math.ceil(drawing.height)];
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'font-family': 'Helvetica, Arial, sans-serif',
    'font-size': FONT_SIZE,
    fill: LIGHT.text,
  };
  return element(
    'svg',
    attributes,
    element('title', {}, plot.title),
    element('desc', {}, describePlot(plot)),
    element('rect', { width, height, fill: '#ffffff' }),
    drawing.content,
  );
}

import { chartOf } from '../../../figures/chart/chart-of';
import type { Palette } from '../../../figures/colours';
import type { Plot } from '../../../figures/figure';
import { chartSpec } from './chart-spec';
import { heatmapSpec } from './heatmap-spec';
import type { PlotlySpec } from './parts';

const USUAL_WIDTH = 440;

/** A width of 0 is a place that has not been measured yet. */
export function plotlySpec(plot: Plot, palette: Palette, measured: number): PlotlySpec {
  const width = measured || USUAL_WIDTH;
  return plot.kind === 'heatmap' ? heatmapSpec(plot, palette, width) : chartSpec(chartOf(plot), palette, width);
}

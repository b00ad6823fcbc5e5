import type { ChartPlot } from '../figure';
import { barsChart } from './bars';
import type { Chart } from './chart';
import { histogramChart } from './histogram';
import { intervalsChart } from './intervals';
import { seriesChart } from './series';
import { waterfallChart } from './waterfall';

export function chartOf(plot: ChartPlot): Chart {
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

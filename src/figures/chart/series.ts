import type { Lines, Scatter } from '../figure';
import { fitted, guideValues, withGuides } from './axes';
import type { Chart, Mark } from './chart';

const CROWD = 60;

export function seriesChart(plot: Lines | Scatter): Chart {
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

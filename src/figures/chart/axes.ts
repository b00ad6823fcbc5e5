import type { Axis, Guide } from '../figure';
import { extent } from '../ticks';
import type { Chart, ChartAxis, Mark } from './chart';

/** The share of a row that its bars fill. */
export const BAR_FILL = 0.72;

export function fitted(axis: Axis, lists: number[][], before = 0.04, after = 0.04): ChartAxis {
  if (axis.range && axis.range[0] !== axis.range[1]) return { ...axis, range: axis.range };
  const [low, high] = extent(lists);
  if (low === high && axis.format === 'percent' && before > 0) {
    return { ...axis, range: [Math.max(0, low - 0.05), Math.min(1, high + 0.05)] };
  }
  if (low === high) return { ...axis, range: before === 0 ? [low, low + 1] : [low - 0.5, high + 0.5] };
  return { ...axis, range: [low - before * (high - low), high + after * (high - low)] };
}

export function rowAxis(label: string, categories: string[]): ChartAxis {
  return { label, categories, range: [Math.max(1, categories.length) - 0.5, -0.5] };
}

export function guideValues({ guides = [] }: { guides?: Guide[] }, side: 'x' | 'y'): number[] {
  return guides.flatMap((guide) => {
    if (side === 'x') return 'x' in guide ? [guide.x] : [];
    return 'y' in guide ? [guide.y] : [];
  });
}

export function withGuides({ guides = [] }: { guides?: Guide[] }, chart: Chart): Chart {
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

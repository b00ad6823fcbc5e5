import type { Ink } from '../colours';
import type { Axis } from '../figure';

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

/** A lone series needs no legend: the title and the axes name it. */
export function legendOf({ marks }: Chart): (Mark & { name: string })[] {
  const named = marks.flatMap((mark) => (mark.name ? [{ ...mark, name: mark.name }] : []));
  return named.length > 1 ? named : [];
}

/** The height of the area inside the axes, in pixels. */
export function heightOf({ y, marks }: Chart): number {
  if (!y.categories) return 210;
  const barsInRow = marks.filter((mark) => mark.kind === 'boxes' && mark.x.length === y.categories?.length).length;
  return Math.max(1, y.categories.length) * Math.max(24, 21 * barsInRow);
}

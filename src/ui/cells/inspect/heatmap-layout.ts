import type { Heatmap } from '../../../figures/figure';
import { shortened, widestOf } from '../../../figures/text-width';

/** Inter at the labels' 10.5 px, in terms of the Helvetica whose widths are known. */
const LABEL_SIZE = 10.7;
const LINE = 11;
const WIDEST_LABEL = 112;
const TITLE_ROOM = 16;
const GAP = 5;
const USUAL_HEIGHT = 230;
const TALLEST = 560;
/** Width over height. */
const WIDEST_SHAPE = 2;
export const SLANT_DEGREES = 55;

export interface Label {
  position: number;
  text: string;
}

export interface HeatmapLayout {
  /** Where the cells start. */
  left: number;
  cellWidth: number;
  cellHeight: number;
  /** Of the cells alone. */
  width: number;
  height: number;
  /** With the labels and the title below. */
  outerHeight: number;
  rowLabels: Label[];
  columnLabels: Label[];
  slanted: boolean;
}

function shortLabels(ticks: string[]): string[] {
  return ticks.map((tick) => shortened(tick, LABEL_SIZE, WIDEST_LABEL));
}

function everyFew(texts: string[], stride: number): Label[] {
  return texts.flatMap((text, position) => (position % stride === 0 ? [{ position, text }] : []));
}

/** Steps of 8 px keep the plot from trembling as a word is typed. */
function roomFor(width: number): number {
  return 8 * Math.ceil(width / 8);
}

function isNumbered(ticks: string[]): boolean {
  return ticks.every((tick, position) => tick === String(position + 1));
}

/** The width at which every column has its label. */
export function wishedWidth({ rows, columns }: Heatmap): number {
  return TITLE_ROOM + roomFor(widestOf(shortLabels(rows.ticks), LABEL_SIZE)) + GAP + (LINE + 1) * columns.ticks.length;
}

export function layOutHeatmap({ rows, columns }: Heatmap, outerWidth: number): HeatmapLayout {
  const [rowTexts, columnTexts] = [shortLabels(rows.ticks), shortLabels(columns.ticks)];
  const left = TITLE_ROOM + roomFor(widestOf(rowTexts, LABEL_SIZE)) + GAP;
  const room = Math.max(1, outerWidth - left - 2);
  const wishedHeight = isNumbered(rows.ticks) ? 0 : (LINE + 1) * rowTexts.length;
  const height = Math.min(TALLEST, Math.max(Math.min(USUAL_HEIGHT, room), wishedHeight));
  const slanted = !isNumbered(columns.ticks);
  const width = slanted ? room : Math.min(room, WIDEST_SHAPE * height);
  const [cellWidth, cellHeight] = [width / columnTexts.length, height / rowTexts.length];

  const longest = widestOf(columnTexts, LABEL_SIZE);
  const below = slanted ? roomFor(longest * Math.sin((SLANT_DEGREES * Math.PI) / 180)) + 2 : LINE;
  return {
    left,
    cellWidth,
    cellHeight,
    width,
    height,
    outerHeight: height + GAP + below + TITLE_ROOM,
    rowLabels: everyFew(rowTexts, Math.ceil(LINE / cellHeight)),
    columnLabels: everyFew(columnTexts, Math.ceil((slanted ? LINE : longest) / cellWidth)),
    slanted,
  };
}

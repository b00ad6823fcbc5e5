import type { Data, Layout, LayoutAxis } from 'plotly.js';
import { LIGHT, type Palette } from '../../../figures/colours';
import { shortened, widestOf } from '../../../figures/text-width';

export interface PlotlySpec {
  data: Data[];
  layout: Partial<Layout> & { height: number };
}

const FONT_SIZE = 11;
/** Inter runs wider than the Helvetica whose widths are known. */
export const MEASURED_SIZE = FONT_SIZE * 1.08;
export const TITLE_ROOM = 24;
/** Unseen ticks hold the labels off the plot. */
export const TICK_GAP = { ticks: 'outside', ticklen: 3, tickcolor: 'transparent' } as const;

/** Plotly parses labels for tags, entities and `%{templates}`. */
export function asText(text: string): string {
  return text.replace(/[&<>%$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function axisTitle(label: string): LayoutAxis['title'] {
  return { text: asText(label), standoff: 6, font: { size: FONT_SIZE } };
}

export function baseLayout(palette: Palette, width: number, height: number): PlotlySpec['layout'] {
  const family = '"Inter Variable", system-ui, sans-serif';
  return {
    width,
    height,
    font: { family, size: FONT_SIZE, color: palette.muted },
    paper_bgcolor: 'transparent',
    plot_bgcolor: 'transparent',
    hovermode: 'closest',
    hoverlabel: { bgcolor: LIGHT.text, bordercolor: palette.muted, font: { family, size: 12, color: '#ffffff' } },
  };
}

/** Names go on whole-number positions, because a category axis would merge repeated words and sort numeric ones. */
export function namedTicks(names: string[], widest: number): { axis: Partial<LayoutAxis>; room: number } {
  const texts = names.map((name) => shortened(name, MEASURED_SIZE, widest));
  return {
    axis: {
      ...TICK_GAP,
      type: 'linear',
      tickvals: [...names.keys()],
      ticktext: texts.map(asText),
      showgrid: false,
      zeroline: false,
      fixedrange: true,
    },
    room: widestOf(texts, MEASURED_SIZE),
  };
}

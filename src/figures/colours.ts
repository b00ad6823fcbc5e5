import type { ColourScale, Heatmap } from './figure';
import { extent } from './ticks';

export type Rgb = readonly [number, number, number];

export interface Palette {
  text: string;
  muted: string;
  grid: string;
  /** Okabe and Ito's colours, which stay apart for colour-blind readers. */
  series: readonly string[];
  scales: Record<ColourScale, readonly Rgb[]>;
}

function stops(hexes: string): Rgb[] {
  return hexes.split(' ').map((hex) => {
    const value = Number.parseInt(hex, 16);
    return [value >> 16, (value >> 8) & 255, value & 255];
  });
}

const VIRIDIS = stops('440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725');

export const LIGHT: Palette = {
  text: '#1c2230',
  muted: '#5a6375',
  grid: '#e4e7ec',
  series: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#6b4fbb', '#4d4d4d'],
  scales: { sequential: VIRIDIS, diverging: stops('8f3400 d55e00 f3b27e f5f4f2 8fc3e4 0072b2 053a66') },
};

/** Zero is dark here, so that on either ground a value stands out by its size. */
export const DARK: Palette = {
  text: '#e6e9ef',
  muted: '#a3abba',
  grid: '#2e3441',
  series: ['#56b4e9', '#f08a3c', '#2fc79b', '#e29bc3', '#f0d042', '#3f8fd6', '#ab94f2', '#c4c4c4'],
  scales: { sequential: VIRIDIS, diverging: stops('ffd2a6 f08a3c 87491f 252a34 255d86 56b4e9 c9ebff') },
};

/** A place in the palette's series, or grey for what is only there to compare with. */
export type Ink = number | 'muted';

/** The two ends of the diverging scale. */
export const POSITIVE: Ink = 0;
export const NEGATIVE: Ink = 1;

export function inkColour(ink: Ink, palette: Palette): string {
  return ink === 'muted' ? palette.muted : palette.series[ink % palette.series.length];
}

/** The colour of a value, with the range's ends at the scale's ends. */
export function colourAt(scale: readonly Rgb[], [low, high]: readonly [number, number], value: number): Rgb {
  const place = Math.min(1, Math.max(0, (value - low) / (high - low) || 0)) * (scale.length - 1);
  const index = Math.min(scale.length - 2, Math.floor(place));
  const blend = (channel: number): number =>
    Math.round(scale[index][channel] + (scale[index + 1][channel] - scale[index][channel]) * (place - index));
  return [blend(0), blend(1), blend(2)];
}

export function hexOf([red, green, blue]: Rgb): string {
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;
}

/** Black or white, whichever has more contrast by WCAG's relative luminance. */
export function textOn(colour: Rgb): string {
  const [red, green, blue] = colour.map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? '#000000' : '#ffffff';
}

/** The smallest range around zero that holds all the values. */
export function symmetricRange(lists: readonly ArrayLike<number>[]): [number, number] {
  const [low, high] = extent(lists);
  const reach = Math.max(-low, high) || 1;
  return [-reach, reach];
}

export function colourRange({ range, scale, values }: Heatmap): [number, number] {
  if (range && range[0] < range[1]) return range;
  if (scale === 'diverging') return symmetricRange([values]);
  const [low, high] = extent([values]);
  return [Math.min(0, low), high > Math.min(0, low) ? high : low + 1];
}

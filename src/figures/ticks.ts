import type { Axis } from './figure';
import { withMinusSign } from './numbers';

/** The least and greatest finite value, or [0, 1] where there is none. */
export function extent(lists: readonly ArrayLike<number>[]): [number, number] {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const list of lists) {
    for (let index = 0; index < list.length; index++) {
      const value = list[index];
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return low <= high ? [low, high] : [0, 1];
}

/** The nearest of 1, 2 or 5 times a power of ten. */
export function niceStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  const leading = rough / power;
  if (leading < 1.5) return power;
  if (leading < 3.5) return 2 * power;
  return (leading < 7.5 ? 5 : 10) * power;
}

export interface Tick {
  value: number;
  text: string;
}

/** About `count` round values in the range, all written with the same number of decimals. */
export function ticksIn([low, high]: [number, number], count: number, format?: Axis['format']): Tick[] {
  const step = Math.max(niceStep(Math.abs(high - low) / count || 1), format === 'integer' ? 1 : 0);
  const factor = format === 'percent' ? 100 : 1;
  const digits = Math.min(12, Math.max(0, -Math.floor(Math.log10(step * factor) + 1e-9)));
  const first = Math.ceil(Math.min(low, high) / step - 1e-9);
  const last = Math.floor(Math.max(low, high) / step + 1e-9);
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => {
    const value = (first + index) * step;
    const text = withMinusSign((value * factor).toFixed(digits));
    return { value, text: format === 'percent' ? `${text}%` : text };
  });
}

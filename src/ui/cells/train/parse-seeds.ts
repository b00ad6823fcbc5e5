import type { Parsed } from '../../controls';

const MAX_SEEDS = 50;
export const MAX_SEED = 2 ** 31 - 1;

const SEED_OR_RANGE = /^(\d+)(?:-(\d+))?$/;

/** Reads `1, 2, 7` and ranges such as `1-5`. A repeated seed counts once. */
export function parseSeeds(text: string): Parsed<number[]> {
  const items = text.replace(/\s*[-–]\s*/g, '-').match(/[^\s,;]+/g) ?? [];
  if (items.length === 0) return { error: 'Enter at least one seed.' };
  const seeds = new Set<number>();
  for (const item of items) {
    const match = SEED_OR_RANGE.exec(item);
    const [first, last] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
    if (!(first <= last)) return { error: 'Enter whole numbers, as in 1, 2, 3 or 1-5.' };
    if (last > MAX_SEED) return { error: `A seed is at most ${MAX_SEED}.` };
    for (let seed = first; seed <= last && seeds.size <= MAX_SEEDS; seed++) seeds.add(seed);
  }
  return seeds.size > MAX_SEEDS ? { error: `Enter at most ${MAX_SEEDS} seeds.` } : { value: [...seeds] };
}

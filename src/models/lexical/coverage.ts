import { sumOf } from '../../stats/numbers';
import { namedGroup, sortedNames, sortedSides } from '../linear/features';
import type { AlignedPair, Match } from './aligned-pair';

const BANDS = [0.1, 0.3, 0.5, 0.7, 0.9];

/** Weighted by rarity, whose sum can be 0 or less where a tiny file has a word in nearly every sentence. */
export function meanMatch(side: Match[]): number {
  const total = Math.max(sumOf(side.map(({ word }) => word.rarity)), 1);
  return sumOf(side.map(({ word, best }) => word.rarity * best)) / total;
}

/** How well each word's best match covers it, with rare words counting more. */
function coverage(side: Match[]): number[] {
  const weighted = (measure: (best: number) => number): number =>
    sumOf(side.map(({ word, best }) => word.rarity * measure(best)));
  return [
    meanMatch(side),
    weighted((best) => 1 - best),
    weighted((best) => Number(best < 0.99)),
    ...BANDS.map((band) => weighted((best) => Math.exp(-((best - band) ** 2) / 0.02))),
  ];
}

export const coverageGroup = namedGroup<AlignedPair>(
  'alignment',
  'Word alignment',
  sortedNames([
    'mean best match',
    'shortfall of the matches',
    'unmatched words',
    ...BANDS.map((band) => `matches near ${band}`),
  ]),
  ({ sides }) => sortedSides(coverage(sides[0]), coverage(sides[1])),
);

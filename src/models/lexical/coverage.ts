import { sumOf } from '../../stats/numbers';
import { namedGroup, sortedNames, sortedSides } from '../linear/features';
import type { AlignedPair, Match } from './aligned-pair';

const BANDS = [0.1, 0.3, 0.5, 0.7, 0.9];

/** How well each word's best match covers it, with rare words counting more. */
function coverage(side: Match[]): number[] {
  const weighted = (measure: (best: number) => number): number =>
    sumOf(side.map(({ word, best }) => word.rarity * measure(best)));
  // In a tiny file, a word that is in nearly every sentence has a rarity of 0 or less.
  const total = Math.max(
    weighted(() => 1),
    1e-3,
  );
  return [
    weighted((best) => best) / total,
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

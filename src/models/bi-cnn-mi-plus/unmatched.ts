// Measures of where a sentence has words that the other lacks. They tell an added clause from scattered rewording.
import { meanOf, sumOf } from '../../stats/numbers';
import type { AlignedPair, Match } from '../lexical/aligned-pair';
import { namedGroup, sortedNames, sortedSides } from '../linear/features';
import { stemOf } from '../linear/stem';

const WINDOWS = [2, 3, 5, 8];

export function isWordOrNumber({ word }: Match): boolean {
  return /^[\p{L}\p{N}]/u.test(word.text);
}

function runs(own: string[], other: string[]): number[] {
  const others = new Set(other);
  const lengths = [0];
  for (const token of own) {
    if (others.has(token)) lengths.push(0);
    else lengths[lengths.length - 1]++;
  }
  const count = lengths.filter((length) => length > 0).length;
  return [count, Math.max(...lengths), sumOf(lengths) / Math.max(count, 1)];
}

export const runsGroup = namedGroup<AlignedPair>(
  'runs',
  'Runs of unmatched words',
  sortedNames(['number of runs', 'longest run', 'mean run']),
  ({ first, second }) => sortedSides(runs(first, second), runs(second, first)),
);

function places(own: Match[], other: string[]): number[] {
  const stems = new Set(other.map(stemOf));
  const words = own.filter(isWordOrNumber).map(({ word }) => word);
  const matched = words.map(({ text }) => stems.has(stemOf(text)));
  const thirds = [0, 0, 0];
  for (const [position, { rarity }] of words.entries()) {
    if (!matched[position]) thirds[Math.floor((3 * position) / words.length)] += rarity;
  }
  return [[...matched, true].indexOf(true), [...matched.toReversed(), true].indexOf(true), ...thirds];
}

export const placesGroup = namedGroup<AlignedPair>(
  'places',
  'Places of unmatched words',
  sortedNames([
    'unmatched opening',
    'unmatched ending',
    'in the first third',
    'in the middle third',
    'in the last third',
  ]),
  ({ first, second, sides }) => sortedSides(places(sides[0], second), places(sides[1], first)),
);

function weakestStretch(side: Match[], window: number): number {
  const best = side.map((match) => match.best);
  const starts = Math.max(best.length - window + 1, 1);
  return Math.min(...Array.from({ length: starts }, (_, start) => meanOf(best.slice(start, start + window))));
}

export const stretchesGroup = namedGroup<AlignedPair>(
  'stretches',
  'Worst-matched stretches',
  sortedNames(WINDOWS.map((window) => `mean match of ${window} words`)),
  ({ sides }) => {
    const [first, second] = sides.map((side) => WINDOWS.map((window) => weakestStretch(side, window)));
    return sortedSides(first, second);
  },
);

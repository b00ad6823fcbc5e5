import { editDistance } from '../linear/edit-distance';
import { namedGroup, sortedNames, sortedSides } from '../linear/features';
import { type GramOverlap, gramOverlaps } from '../linear/grams';
import type { TokenPair } from '../token-pair';

/** `t` is what the tokeniser leaves of "n't". */
export const NEGATIONS = new Set(['not', 'no', 'never', 't', 'nor', 'none', 'neither', 'without']);

export function sharedFractions(overlaps: GramOverlap[]): number[] {
  return sortedSides(
    overlaps.map(({ shared, first }) => shared / Math.max(1, first)),
    overlaps.map(({ shared, second }) => shared / Math.max(1, second)),
  );
}

export const overlapGroup = namedGroup<TokenPair>(
  'overlap',
  'N-gram overlap',
  sortedNames([...[1, 2, 3, 4].map((n) => `word ${n}-grams`), ...[2, 3, 4].map((n) => `character ${n}-grams`)]),
  ({ first, second }) =>
    sharedFractions([
      ...gramOverlaps(first, second, 4),
      ...gramOverlaps([...first.join(' ')], [...second.join(' ')], 4).slice(1),
    ]),
);

export const editsGroup = namedGroup<TokenPair>(
  'edits',
  'Edits and lengths',
  [
    'edit distance / longer length',
    'common subsequence / shorter length',
    'common subsequence / longer length',
    'shorter length',
    'longer length',
    'ratio of the lengths',
  ],
  ({ first, second }) => {
    const [short, long] = sortedSides([first.length], [second.length]);
    const subsequence = (short + long - editDistance(first, second, 2)) / 2;
    return [editDistance(first, second) / long, subsequence / short, subsequence / long, short, long, short / long];
  },
);

export const factsGroup = namedGroup<TokenPair>(
  'facts',
  'Numbers and negation',
  [
    'the same numbers, or none',
    'a number in common',
    'further numbers on one side only',
    'different numbers on each side',
    'negation on one side only',
  ],
  ({ first, second }) => {
    const [x, y] = [first, second].map((tokens) => new Set(tokens.filter((token) => /^\p{Nd}/u.test(token))));
    const shared = [...x].filter((number) => y.has(number)).length;
    const sidesWithMore = Number(x.size > shared) + Number(y.size > shared);
    const [firstNegated, secondNegated] = [first, second].map((tokens) => tokens.some((token) => NEGATIONS.has(token)));
    return [
      sidesWithMore === 0,
      shared > 0,
      sidesWithMore === 1,
      sidesWithMore === 2,
      firstNegated !== secondNegated,
    ].map(Number);
  },
);

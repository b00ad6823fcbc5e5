import type { Pair } from './dataset';
import { tally } from './tally';
import { tokenise } from './tokens';

/** A value and how often it occurs. */
export type Frequencies = [value: number, count: number][];

/** Pairs of the `later` split that the `earlier` one also has. */
export interface Recurrence<Name> {
  earlier: Name;
  later: Name;
  count: number;
  example: Pair;
}

export interface Profile<Name> {
  /** In tokens. */
  lengths: { first: Frequencies; second: Frequencies };
  recurrences: Recurrence<Name>[];
}

const PAIRS_PER_BREATH = 1000;

/** One pass over the splits, in their order. A pair recurs whatever its order, case, spacing and punctuation. */
export async function profileSplits<Name>(
  splits: [name: Name, pairs: readonly Pair[]][],
  breathe: () => Promise<void>,
): Promise<Profile<Name>> {
  const lengths: [number[], number[]] = [[], []];
  const seen: [Name, Set<string>][] = [];
  const recurrences: Recurrence<Name>[] = [];
  for (const [later, pairs] of splits) {
    const keys: string[] = [];
    for (const [index, { first, second }] of pairs.entries()) {
      if (index % PAIRS_PER_BREATH === 0) await breathe();
      const sides = [first, second].map(tokenise);
      for (const [side, tokens] of sides.entries()) lengths[side].push(tokens.length);
      keys.push(sides.map(spelling).sort().join('\t'));
    }
    for (const [earlier, known] of seen) {
      const shared = pairs.filter((_, index) => known.has(keys[index]));
      if (shared.length > 0) recurrences.push({ earlier, later, count: shared.length, example: shared[0] });
    }
    seen.push([later, new Set(keys)]);
  }
  return { lengths: { first: tally(lengths[0]), second: tally(lengths[1]) }, recurrences };
}

function spelling(tokens: string[]): string {
  return tokens.join('').replace(/\p{P}|`/gu, '');
}

/** Rounded to three digits, so that the list stays short. */
export function scoreFrequencies(pairs: readonly Pair[]): Frequencies {
  return tally(pairs.flatMap(({ score }) => (score === null ? [] : Number(score.toPrecision(3)))));
}

import type { Pair, SentencePair } from '../../data/dataset';
import { tokenise } from '../../data/tokens';
import { NEGATIONS } from '../../models/lexical/surface';
import { clusteredWilson, type Interval } from '../../stats/intervals';
import type { Numbers } from '../../stats/numbers';

/** The lexical model's list is fixed by its trained weights; a slice may know more. */
const ALL_NEGATIONS = new Set([...NEGATIONS, 'cannot', 'nobody', 'nothing', 'nowhere']);
const NUMBER = /^\p{Nd}/u;
const PAIRS_PER_BREATH = 2000;

interface Traits {
  tokens: number;
  /** The share of the two sentences' distinct tokens that both have. */
  overlap: number;
  numbers: 'none' | 'same' | 'different';
  negatedSides: number;
}

interface SliceRule {
  kind: string;
  name: string;
  holds(traits: Traits): boolean;
}

export interface Slice {
  /** Its bit in a pair's mask. */
  bit: number;
  kind: string;
  name: string;
  pairs: number;
  paraphrases: number;
  accuracy: Interval;
}

function traitsOf(pair: SentencePair): Traits {
  const sides = [tokenise(pair.first), tokenise(pair.second)];
  const [first, second] = sides.map((tokens) => new Set(tokens));
  const all = [...new Set([...first, ...second])];
  const isShared = (token: string): boolean => first.has(token) && second.has(token);
  const numbers = all.filter((token) => NUMBER.test(token));
  const agreement = numbers.every(isShared) ? 'same' : 'different';
  return {
    tokens: sides[0].length + sides[1].length,
    overlap: all.filter(isShared).length / all.length,
    numbers: numbers.length === 0 ? 'none' : agreement,
    negatedSides: sides.filter((tokens) => tokens.some((token) => ALL_NEGATIONS.has(token))).length,
  };
}

/** Lengths are cut into thirds of these pairs, since what is long depends on the corpus. */
function rulesFor(traits: readonly Traits[]): SliceRule[] {
  const lengths = Int32Array.from(traits, ({ tokens }) => tokens).sort();
  const [short, medium] = [1, 2].map((third) => lengths[Math.floor(((lengths.length - 1) * third) / 3)]);
  return [
    { kind: 'Length', name: `up to ${short} tokens`, holds: ({ tokens }) => tokens <= short },
    {
      kind: 'Length',
      name: `${short + 1} to ${medium} tokens`,
      holds: ({ tokens }) => tokens > short && tokens <= medium,
    },
    { kind: 'Length', name: `over ${medium} tokens`, holds: ({ tokens }) => tokens > medium },
    { kind: 'Overlap', name: 'under 40%', holds: ({ overlap }) => overlap < 0.4 },
    { kind: 'Overlap', name: '40% to 60%', holds: ({ overlap }) => overlap >= 0.4 && overlap <= 0.6 },
    { kind: 'Overlap', name: 'over 60%', holds: ({ overlap }) => overlap > 0.6 },
    { kind: 'Numbers', name: 'the same', holds: ({ numbers }) => numbers === 'same' },
    { kind: 'Numbers', name: 'different', holds: ({ numbers }) => numbers === 'different' },
    { kind: 'Negation', name: 'on one side', holds: ({ negatedSides }) => negatedSides === 1 },
    { kind: 'Negation', name: 'on both sides', holds: ({ negatedSides }) => negatedSides === 2 },
  ];
}

function accuracyOn(members: readonly number[], pairs: readonly Pair[], predicted: Numbers): Interval {
  const clusters = new Map<string | number, { successes: number; trials: number }>();
  for (const index of members) {
    const { set, label } = pairs[index];
    const cluster = clusters.get(set ?? index) ?? { successes: 0, trials: 0 };
    cluster.successes += Number(predicted[index] === label);
    cluster.trials++;
    clusters.set(set ?? index, cluster);
  }
  return clusteredWilson([...clusters.values()]);
}

/** The slices that hold a pair, and each pair's slices as a mask of bits. */
export async function sliceUp(
  pairs: readonly Pair[],
  predicted: Numbers,
  breathe: (fraction: number) => Promise<void>,
): Promise<{ slices: Slice[]; masks: Uint16Array }> {
  const traits: Traits[] = [];
  for (const [index, pair] of pairs.entries()) {
    if (index % PAIRS_PER_BREATH === 0) await breathe(index / pairs.length);
    traits.push(traitsOf(pair));
  }

  const masks = new Uint16Array(pairs.length);
  const slices = rulesFor(traits).flatMap(({ kind, name, holds }, place) => {
    const members = [...traits.keys()].filter((index) => holds(traits[index]));
    if (members.length === 0) return [];
    const bit = 1 << place;
    for (const index of members) masks[index] |= bit;
    const paraphrases = members.filter((index) => pairs[index].label === 1).length;
    return { bit, kind, name, pairs: members.length, paraphrases, accuracy: accuracyOn(members, pairs, predicted) };
  });
  return { slices, masks };
}

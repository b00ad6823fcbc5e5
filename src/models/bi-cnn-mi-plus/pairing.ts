import { sumOf } from '../../stats/numbers';
import type { AlignedPair, Match } from '../lexical/aligned-pair';
import { meanMatch } from '../lexical/coverage';
import { namedGroup, sortedNames, sortedSides } from '../linear/features';

/** Pairs the words off greedily, best match first. Unlike in the plain alignment, no word can cover two others. */
function pairOff({ similarities, sides }: AlignedPair): Match[][] {
  const values = similarities.flat();
  const partners = sides.map((side) => side.map((): number | null => null));
  for (const cell of [...values.keys()].sort((a, b) => values[b] - values[a])) {
    const [row, column] = [Math.floor(cell / sides[1].length), cell % sides[1].length];
    if (partners[0][row] !== null || partners[1][column] !== null) continue;
    partners[0][row] = values[cell];
    partners[1][column] = values[cell];
  }
  return sides.map((side, index) => side.map(({ word }, position) => ({ word, best: partners[index][position] ?? 0 })));
}

function measures(side: Match[]): number[] {
  const shortfalls = side.map(({ word, best }) => word.rarity * (1 - best));
  const below = (limit: number): number => sumOf(side.map(({ word, best }) => (best < limit ? word.rarity : 0)));
  return [meanMatch(side), sumOf(shortfalls), Math.max(...shortfalls), below(0.3), below(0.6)];
}

export const pairingGroup = namedGroup<AlignedPair>(
  'pairing',
  'One-to-one alignment',
  sortedNames(['mean match', 'shortfall of the matches', 'worst shortfall', 'matches below 0.3', 'matches below 0.6']),
  (pair) => {
    const [first, second] = pairOff(pair).map(measures);
    return sortedSides(first, second);
  },
);

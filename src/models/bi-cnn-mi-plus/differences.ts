// What the differing words mean, as opposed to how many there are.
import type { AlignedPair, Match } from '../lexical/aligned-pair';
import type { DenseGroup, SparseGroup } from '../linear/features';
import { stemOf } from '../linear/stem';
import { addScaled } from '../linear/vector-maths';
import type { TokenPair } from '../token-pair';
import { lackedBy } from './content';

/** With more candidates than this, hardly any of them is a real substitution. */
const MAX_SUBSTITUTIONS = 64;

/** With x and y the summed vectors of each side's unmatched words: |x − y|, x + y, and the shared words' sum. */
export function vectorsGroup(dimensions: number): DenseGroup<AlignedPair> {
  function summed(side: Match[], isWanted: (token: string, position: number) => boolean): Float64Array {
    const total = new Float64Array(dimensions);
    for (const [position, { word }] of side.entries())
      if (isWanted(word.text, position)) addScaled(total, 1, word.vector);
    return total;
  }
  function read({ first, second, sides }: AlignedPair): number[] {
    const x = summed(sides[0], (token) => !second.includes(token));
    const y = summed(sides[1], (token) => !first.includes(token));
    const shared = summed(sides[0], (token, position) => second.includes(token) && first.indexOf(token) === position);
    return [...x.map((value, at) => Math.abs(value - y[at])), ...x.map((value, at) => value + y[at]), ...shared];
  }
  const scale = 0.3 / Math.sqrt(dimensions);
  return { kind: 'dense', name: 'vectors', title: 'Summed word vectors', scale, size: 3 * dimensions, read };
}

/** A weight for each two stems of which each sentence has one, such as "man ↔ woma". */
export const substitutionsGroup: SparseGroup<TokenPair> = {
  kind: 'sparse',
  name: 'substitutions',
  title: 'Substitutions',
  scale: 2.5,
  unitLength: true,
  read({ first, second }) {
    const [x, y] = [first, second].map((tokens) => [...new Set(tokens.map(stemOf))]);
    const [removed, added] = [lackedBy(y, x), lackedBy(x, y)];
    if (removed.length * added.length > MAX_SUBSTITUTIONS) return new Set();
    return new Set(removed.flatMap((a) => added.map((b) => (a < b ? `${a} ↔ ${b}` : `${b} ↔ ${a}`))));
  },
};

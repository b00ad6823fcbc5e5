import type { SparseGroup } from '../linear/features';
import { wordGrams } from '../linear/grams';
import type { TokenPair } from '../token-pair';

/** A weight for each n-gram when both sentences have it, and another when only one does. */
export function gramIndicators(name: string, title: string, n: number, scale: number): SparseGroup<TokenPair> {
  const read = ({ first, second }: TokenPair): Set<string> => {
    const [x, y] = [wordGrams(first, n), wordGrams(second, n)];
    return new Set([...x.keys(), ...y.keys()].map((gram) => `${x.has(gram) && y.has(gram) ? 'both' : 'one'}: ${gram}`));
  };
  return { kind: 'sparse', name, title, scale, read };
}

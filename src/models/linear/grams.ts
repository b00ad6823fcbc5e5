/** How often each run of n tokens occurs. Tokens hold no spaces, so a space joins them safely. */
export function wordGrams(tokens: readonly string[], n: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let start = 0; start + n <= tokens.length; start++) {
    let gram = tokens[start];
    for (let next = 1; next < n; next++) gram += ` ${tokens[start + next]}`;
    counts.set(gram, (counts.get(gram) ?? 0) + 1);
  }
  return counts;
}

/** The n-grams that two sequences have in common, each counted as often as its rarer side has it. */
export interface GramOverlap {
  shared: number;
  first: number;
  second: number;
}

/**
 * The overlap for n from 1 to `longest`, of tokens or of characters.
 * Each n-gram is numbered from its prefix's number and its last item, which is much faster than joining strings.
 */
export function gramOverlaps(first: readonly string[], second: readonly string[], longest: number): GramOverlap[] {
  const numbered = <T>(keys: readonly T[]): number[] => {
    const numberOf = new Map<T, number>();
    return keys.map((key) => {
      const known = numberOf.get(key);
      if (known === undefined) numberOf.set(key, numberOf.size);
      return known ?? numberOf.size - 1;
    });
  };
  const items = numbered([...first, ...second]);
  const overlaps: GramOverlap[] = [];
  let grams = items;
  for (let n = 1; n <= longest; n++) {
    if (n > 1)
      grams = numbered(grams.slice(0, -1).map((prefix, start) => prefix * items.length + items[start + n - 1]));
    const overlap = { shared: 0, first: Math.max(first.length - n + 1, 0), second: Math.max(second.length - n + 1, 0) };
    const unused = new Int32Array(items.length);
    for (let start = 0; start < overlap.first; start++) unused[grams[start]]++;
    for (let start = 0; start < overlap.second; start++)
      if (unused[grams[first.length + start]]-- > 0) overlap.shared++;
    overlaps.push(overlap);
  }
  return overlaps;
}

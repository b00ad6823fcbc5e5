import type { SentencePair } from './dataset';
import { tokenise } from './tokens';

export interface Coverage {
  tokens: number;
  coveredTokens: number;
  words: number;
  coveredWords: number;
  /** The commonest words that have no vector, apart from single Latin letters, which would crowd out the rest. */
  missing: [word: string, count: number][];
}

const MISSING_SHOWN = 10;
const PAIRS_PER_BREATH = 1000;

export async function countWords(
  pairs: readonly SentencePair[],
  breathe: () => Promise<void>,
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const [index, { first, second }] of pairs.entries()) {
    if (index % PAIRS_PER_BREATH === 0) await breathe();
    for (const word of [...tokenise(first), ...tokenise(second)]) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** Of alphabetic tokens: tables differ on numbers and punctuation, which match by spelling even without a vector. */
export function coverageOf(counts: ReadonlyMap<string, number>, hasVector: (word: string) => boolean): Coverage {
  const words = [...counts].filter(([word]) => /\p{L}/u.test(word));
  const missing = words.filter(([word]) => !hasVector(word)).sort((a, b) => b[1] - a[1]);
  const total = (entries: [string, number][]): number => entries.reduce((sum, [, count]) => sum + count, 0);
  return {
    tokens: total(words),
    coveredTokens: total(words) - total(missing),
    words: words.length,
    coveredWords: words.length - missing.length,
    missing: missing.filter(([word]) => !/^[a-z]$/.test(word)).slice(0, MISSING_SHOWN),
  };
}

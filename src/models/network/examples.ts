import type { Pair } from '../../data/dataset';
import { type TokenPair, tokenPair } from '../token-pair';
import type { Vocabulary } from './vocabulary';

export interface EncodedPair {
  first: Int32Array;
  second: Int32Array;
}

export interface LabelledIds extends EncodedPair {
  label: number;
}

export function encodeTokens({ first, second }: TokenPair, { idsOf }: Vocabulary): EncodedPair {
  return { first: idsOf(first), second: idsOf(second) };
}

export function encodePair(pair: Pair, vocabulary: Vocabulary): LabelledIds {
  return { ...encodeTokens(tokenPair(pair), vocabulary), label: pair.label ?? 0 };
}

/** `map` for long work on the host, which can be stopped. */
export async function mapBreathing<T, R>(
  items: readonly T[],
  breathe: () => Promise<void>,
  convert: (item: T) => R,
): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) if (results.push(convert(item)) % 256 === 0) await breathe();
  return results;
}

export function sentenceLengths(pairs: readonly EncodedPair[]): number[] {
  return pairs.flatMap(({ first, second }) => [first.length, second.length]);
}

import { InputError } from '../base/errors';
import type { SentencePair } from '../data/dataset';
import { MAX_TOKENS, tokenise } from '../data/tokens';

export interface TokenPair {
  first: string[];
  second: string[];
}

function tokensOf(sentence: string, side: string): string[] {
  const tokens = tokenise(sentence);
  if (tokens.length === 0) throw new InputError(`The ${side} sentence is empty.`);
  if (tokens.length > MAX_TOKENS) {
    throw new InputError(`The ${side} sentence has ${tokens.length} tokens, and the limit is ${MAX_TOKENS}.`);
  }
  return tokens;
}

export function tokenPair({ first, second }: SentencePair): TokenPair {
  return { first: tokensOf(first, 'first'), second: tokensOf(second, 'second') };
}

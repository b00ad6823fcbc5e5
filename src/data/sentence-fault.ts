import { MAX_TOKENS, tokenise } from './tokens';

const VISIBLE = /[^\p{Z}\p{Cc}\p{Cf}\p{Cs}]/u;
/** Below U+2000, NFKC and lower-casing turn one character into at most three tokens. Above it, into up to 18. */
const EXPANDING = /[\u2000-\uffff]/;
const MAX_CHARACTERS = 200 * MAX_TOKENS;

/** Why no model could read this sentence, if none could. Most sentences are cleared without being tokenised. */
export function sentenceFault(sentence: string, subject: string): string | undefined {
  if (!VISIBLE.test(sentence)) return `${subject} is empty`;
  if (sentence.length > MAX_CHARACTERS) return `${subject} is far too long: the limit is ${MAX_TOKENS} tokens`;
  if (sentence.length * (EXPANDING.test(sentence) ? 18 : 3) <= MAX_TOKENS) return undefined;
  const count = tokenise(sentence).length;
  return count > MAX_TOKENS
    ? `${subject} is too long: it has ${count} tokens, and the limit is ${MAX_TOKENS}`
    : undefined;
}

const STEM_LETTERS = 4;

/** A word's first letters. It is cruder than Porter's stemmer, but it serves any language with suffixes. */
export function stemOf(token: string): string {
  return token.length <= STEM_LETTERS ? token : [...token].slice(0, STEM_LETTERS).join('');
}

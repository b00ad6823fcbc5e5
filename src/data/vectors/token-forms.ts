/** A word as the tokeniser would spell it. */
export function tokenForm(word: string): string {
  return word.normalize('NFKC').toLowerCase();
}

/** Respells "Paris" as "paris", unless the table has "paris" itself or an earlier, and so commoner, form of it. */
export function withTokenForms(words: readonly string[]): string[] {
  const taken = new Set(words);
  return words.map((word) => {
    const form = tokenForm(word);
    if (taken.has(form)) return word;
    taken.add(form);
    return form;
  });
}

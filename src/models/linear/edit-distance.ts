/** Levenshtein's distance between token lists. With a substitution cost of 2 it counts only insertions and deletions. */
export function editDistance(first: readonly string[], second: readonly string[], substitution = 1): number {
  const row = Int32Array.from({ length: second.length + 1 }, (_, column) => column);
  for (const [index, word] of first.entries()) {
    let diagonal = row[0];
    row[0] = index + 1;
    for (let column = 1; column <= second.length; column++) {
      const replaced = diagonal + (word === second[column - 1] ? 0 : substitution);
      diagonal = row[column];
      row[column] = Math.min(replaced, diagonal + 1, row[column - 1] + 1);
    }
  }
  return row[second.length];
}

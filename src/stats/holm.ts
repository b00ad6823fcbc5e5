/** Holm's adjusted p values: rejecting those under α errs anywhere in the family with a chance of at most α. */
export function holm(pValues: readonly number[]): number[] {
  const ascending = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let highest = 0;
  ascending.forEach((index, rank) => {
    highest = Math.max(highest, Math.min(1, (pValues.length - rank) * pValues[index]));
    adjusted[index] = highest;
  });
  return adjusted;
}

export type Corrected<Test> = Test & { holm: number };

/** Corrects the tests that could be made, as one family. */
export function withHolm<Test extends { p: number }>(tests: readonly (Test | null)[]): (Corrected<Test> | null)[] {
  const adjusted = holm(tests.flatMap((test) => (test ? [test.p] : [])));
  let next = 0;
  return tests.map((test) => test && { ...test, holm: adjusted[next++] });
}

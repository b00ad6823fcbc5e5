import type { Numbers } from './numbers';

/** The indices that sort the values. Equal values keep their order. */
export function ascendingOrder(values: Numbers): Uint32Array {
  return new Uint32Array(values.length).map((_, index) => index).sort((a, b) => values[a] - values[b] || a - b);
}

/** Calls `visit` with the indices of each run of equal values, from the largest value down. */
export function forEachTie(values: Numbers, visit: (tied: Uint32Array, start: number) => void): void {
  const order = ascendingOrder(values).reverse();
  for (let start = 0; start < order.length; ) {
    let end = start + 1;
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    visit(order.subarray(start, end), start);
    start = end;
  }
}

/** Rank 1 is the largest value. Tied values share the mean of their ranks. */
export function ranksOf(values: Numbers): Float64Array {
  const ranks = new Float64Array(values.length);
  forEachTie(values, (tied, start) => {
    for (const index of tied) ranks[index] = start + (tied.length + 1) / 2;
  });
  return ranks;
}

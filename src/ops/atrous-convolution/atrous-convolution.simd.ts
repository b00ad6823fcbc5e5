import { addTo } from '../lanes.simd';

/** @inline */
function sumOfTaps(products: i32, taps: i32, width: i32, line: i32): v128 {
  let sum = f32x4.splat(0);
  for (let tap = taps; tap < taps + 4 * width; tap += 4)
    sum = f32x4.add(sum, v128.load(products + load<i32>(tap) * line));
  return sum;
}

export function forward(
  products: i32,
  bias: i32,
  taps: i32,
  y: i32,
  winners: i32,
  rows: i32,
  width: i32,
  line: i32,
): void {
  for (let row = 0; row < rows; row++) {
    const own = taps + 8 * width * row;
    for (let lane = 0; lane < line; lane += 16) {
      const first = sumOfTaps(products + lane, own, width, line);
      const second = sumOfTaps(products + lane, own + 4 * width, width, line);
      const best = f32x4.add(f32x4.pmax(first, second), v128.load(bias + lane));
      v128.store(y + row * line + lane, f32x4.pmax(best, f32x4.splat(0)));
      const winner = i32x4.sub(i32x4.splat(1), f32x4.gt(second, first));
      v128.store(winners + row * line + lane, v128.and(winner, f32x4.gt(best, f32x4.splat(0))));
    }
  }
}

export function backward(
  dy: i32,
  winners: i32,
  taps: i32,
  dProducts: i32,
  dBias: i32,
  accumulate: bool,
  words: i32,
  rows: i32,
  width: i32,
  line: i32,
): void {
  memory.fill(dProducts, 0, words * width * line);
  if (!accumulate) memory.fill(dBias, 0, line);
  for (let position = 0; position < 2 * rows; position++) {
    const from = (position >> 1) * line;
    const own = taps + 4 * width * position;
    for (let lane = 0; lane < line; lane += 16) {
      const won = i32x4.eq(v128.load(winners + from + lane), i32x4.splat(1 + (position & 1)));
      const slope = v128.and(v128.load(dy + from + lane), won);
      addTo(dBias + lane, slope);
      // What goes to tap 0 meets the row of zeros, and adds nothing to the weight's gradient.
      for (let tap = own; tap < own + 4 * width; tap += 4) addTo(dProducts + load<i32>(tap) * line + lane, slope);
    }
  }
}

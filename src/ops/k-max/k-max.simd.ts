/** `value` in the lanes where fewer than k values are above it, if that is lower than `least`. @inline */
function lowerIfKept(least: v128, value: v128, above: v128, k: v128): v128 {
  return v128.bitselect(f32x4.pmin(least, value), least, i32x4.lt_s(above, k));
}

/** Each lane's k-th largest value, found by counting, which needs no branch. A true comparison is −1. */
function kthLargest(x: i32, end: i32, step: i32, k: v128): v128 {
  let least = f32x4.splat(f32.MAX_VALUE);
  const last = end - step;
  for (let at = x; at < end; at += 4 * step) {
    const v0 = v128.load(at);
    const v1 = v128.load(min(at + step, last));
    const v2 = v128.load(min(at + 2 * step, last));
    const v3 = v128.load(min(at + 3 * step, last));
    let above0 = i32x4.splat(0);
    let above1 = above0;
    let above2 = above0;
    let above3 = above0;
    for (let other = x; other < end; other += step) {
      const value = v128.load(other);
      above0 = i32x4.sub(above0, f32x4.gt(value, v0));
      above1 = i32x4.sub(above1, f32x4.gt(value, v1));
      above2 = i32x4.sub(above2, f32x4.gt(value, v2));
      above3 = i32x4.sub(above3, f32x4.gt(value, v3));
    }
    least = lowerIfKept(lowerIfKept(least, v0, above0, k), v1, above1, k);
    least = lowerIfKept(lowerIfKept(least, v2, above2, k), v3, above3, k);
  }
  return least;
}

/** Writes a value where its row's next pick belongs. One that is not kept is overwritten. @inline */
function offer(to: i32, toPicks: i32, value: f32, position: i32): void {
  store<f32>(to, value);
  store<i32>(to + toPicks, position);
}

/** @inline */
function fill(from: i32, end: i32, toPicks: i32, step: i32): void {
  for (let to = from; to < end; to += step) offer(to, toPicks, 0, -1);
}

export function forward(
  x: i32,
  y: i32,
  picks: i32,
  sentences: i32,
  starts: i32,
  startsOut: i32,
  gap: i32,
  step: i32,
): void {
  const toPicks = picks - y;
  for (let n = 0; n < sentences; n++) {
    const start = load<i32>(starts + 4 * n);
    const length = load<i32>(starts + 4 * n, 4) - start;
    const startOut = load<i32>(startsOut + 4 * n);
    const span = load<i32>(startsOut + 4 * n, 4) - startOut;
    const k = i32x4.splat(span - gap);
    for (let lane = 0; lane < step; lane += 16) {
      const from = x + start * step + lane;
      const end = from + length * step;
      const threshold = kthLargest(from, end, step, k);
      let ties = k;
      for (let at = from; at < end; at += step) ties = i32x4.add(ties, f32x4.gt(v128.load(at), threshold));

      const to = y + startOut * step + lane;
      let next = i32x4.add(i32x4.splat(to), i32x4(0, 4, 8, 12));
      for (let t = 0, at = from; t < length; t++, at += step) {
        const value = v128.load(at);
        offer(i32x4.extract_lane(next, 0), toPicks, f32x4.extract_lane(value, 0), t);
        offer(i32x4.extract_lane(next, 1), toPicks, f32x4.extract_lane(value, 1), t);
        offer(i32x4.extract_lane(next, 2), toPicks, f32x4.extract_lane(value, 2), t);
        offer(i32x4.extract_lane(next, 3), toPicks, f32x4.extract_lane(value, 3), t);
        const tied = v128.and(f32x4.eq(value, threshold), i32x4.gt_s(ties, i32x4.splat(0)));
        ties = i32x4.add(ties, tied);
        next = i32x4.add(next, v128.and(v128.or(f32x4.gt(value, threshold), tied), i32x4.splat(step)));
      }
      const endOut = to + span * step;
      fill(i32x4.extract_lane(next, 0), endOut, toPicks, step);
      fill(i32x4.extract_lane(next, 1), endOut, toPicks, step);
      fill(i32x4.extract_lane(next, 2), endOut, toPicks, step);
      fill(i32x4.extract_lane(next, 3), endOut, toPicks, step);
    }
  }
}

export function backward(
  dx: i32,
  dy: i32,
  accumulate: bool,
  picks: i32,
  sentences: i32,
  starts: i32,
  startsOut: i32,
  gap: i32,
  step: i32,
): void {
  if (!accumulate) memory.fill(dx, 0, load<i32>(starts + 4 * sentences) * step);
  for (let n = 0; n < sentences; n++) {
    const to = dx + load<i32>(starts + 4 * n) * step;
    const end = (load<i32>(startsOut + 4 * n, 4) - gap) * step;
    for (let from = load<i32>(startsOut + 4 * n) * step; from < end; from += step) {
      for (let row = 0; row < step; row += 4) {
        const pick = load<i32>(picks + from + row);
        const at = to + pick * step + row;
        if (pick >= 0) store<f32>(at, load<f32>(at) + load<f32>(dy + from + row));
      }
    }
  }
}

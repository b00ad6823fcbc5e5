/** @inline */
function valueOrLowest(at: i32, end: i32): v128 {
  return at < end ? v128.load(at) : f32x4.splat(-Infinity);
}

/** Each lane's k-th largest value. Values sink through the k largest so far, four at a time and with no branch. */
function kthLargest(x: i32, end: i32, step: i32, k: i32, largest: i32): v128 {
  const last = largest + 16 * (k - 1);
  for (let slot = largest; slot <= last; slot += 16) v128.store(slot, f32x4.splat(-Infinity));
  for (let at = x, filled = largest + 48; at < end; at += 4 * step, filled += 64) {
    let v0 = v128.load(at);
    let v1 = valueOrLowest(at + step, end);
    let v2 = valueOrLowest(at + 2 * step, end);
    let v3 = valueOrLowest(at + 3 * step, end);
    // With the operands in this order a NaN sinks out, so at most k values ever lie above the result.
    for (let slot = largest, stop = min(filled, last); slot <= stop; slot += 16) {
      const held0 = v128.load(slot);
      const held1 = f32x4.pmax(held0, v0);
      const held2 = f32x4.pmax(held1, v1);
      const held3 = f32x4.pmax(held2, v2);
      v128.store(slot, f32x4.pmax(held3, v3));
      v0 = f32x4.pmin(v0, held0);
      v1 = f32x4.pmin(v1, held1);
      v2 = f32x4.pmin(v2, held2);
      v3 = f32x4.pmin(v3, held3);
    }
  }
  return v128.load(last);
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
  scratch: i32,
): void {
  const toPicks = picks - y;
  for (let n = 0; n < sentences; n++) {
    const start = load<i32>(starts + 4 * n);
    const length = load<i32>(starts + 4 * n, 4) - start;
    const startOut = load<i32>(startsOut + 4 * n);
    const span = load<i32>(startsOut + 4 * n, 4) - startOut;
    const k = span - gap;
    for (let lane = 0; lane < step; lane += 16) {
      const from = x + start * step + lane;
      const end = from + length * step;
      const threshold = kthLargest(from, end, step, k, scratch);
      let ties = i32x4.splat(k);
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

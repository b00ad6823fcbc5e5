// Rows never mix before the fold, so each group of four rows is packed by itself, and its convolution and both
// gradients are then matrix products whose elements are whole vectors. Packing reads a fraction of each cache line,
// so all groups of rows take their turn on one chunk of positions while it is still in the cache.

import { addProduct, addTo, pairSums, tanh, tanhGradient } from '../lanes.simd';

/** out[i, j] = Σ_k a[i · aRow + k · aStep] · b[k, j], in tiles of 4 × 2, or += with `adds`. `columns` is even. */
function multiply(
  out: i32,
  adds: bool,
  a: i32,
  aRow: i32,
  aStep: i32,
  b: i32,
  rows: i32,
  columns: i32,
  depth: i32,
): void {
  const line = 16 * columns;
  for (let row = 0; row < rows; row += 4) {
    for (let column = 0; column < line; column += 32) {
      let s00 = f32x4.splat(0);
      let s01 = s00;
      let s10 = s00;
      let s11 = s00;
      let s20 = s00;
      let s21 = s00;
      let s30 = s00;
      let s31 = s00;
      const to = out + row * line + column;
      if (adds) {
        s00 = v128.load(to);
        s01 = v128.load(to, 16);
        s10 = v128.load(to + line);
        s11 = v128.load(to + line, 16);
        s20 = v128.load(to + 2 * line);
        s21 = v128.load(to + 2 * line, 16);
        s30 = v128.load(to + 3 * line);
        s31 = v128.load(to + 3 * line, 16);
      }
      let left = a + row * aRow;
      let right = b + column;
      const end = right + depth * line;
      do {
        const b0 = v128.load(right);
        const b1 = v128.load(right, 16);
        let value = v128.load(left);
        s00 = addProduct(s00, value, b0);
        s01 = addProduct(s01, value, b1);
        value = v128.load(left + aRow);
        s10 = addProduct(s10, value, b0);
        s11 = addProduct(s11, value, b1);
        value = v128.load(left + 2 * aRow);
        s20 = addProduct(s20, value, b0);
        s21 = addProduct(s21, value, b1);
        value = v128.load(left + 3 * aRow);
        s30 = addProduct(s30, value, b0);
        s31 = addProduct(s31, value, b1);
        left += aStep;
        right += line;
      } while (right < end);
      v128.store(to, s00);
      v128.store(to, s01, 16);
      v128.store(to + line, s10);
      v128.store(to + line, s11, 16);
      v128.store(to + 2 * line, s20);
      v128.store(to + 2 * line, s21, 16);
      v128.store(to + 3 * line, s30);
      v128.store(to + 3 * line, s31, 16);
    }
  }
}

/** @inline */
function even(count: i32): i32 {
  return (count + 1) & ~1;
}

/** Packs one lane group of x from vector `first` to before `end`. Vectors before the first of x are zeros. */
function pack(to: i32, x: i32, first: i32, end: i32, rowBytes: i32): void {
  for (let index = first; index < 0; index++) v128.store(to + 16 * (index - first), f32x4.splat(0));
  for (let index = max(first, 0); index < end; index++)
    v128.store(to + 16 * (index - first), v128.load(x + index * rowBytes));
}

export function forward(
  x: i32,
  filter: i32,
  bias: i32,
  y: i32,
  positions: i32,
  mapsIn: i32,
  maps: i32,
  width: i32,
  rowIn: i32,
  rowOut: i32,
  chunk: i32,
  scratch: i32,
  operand: i32,
): void {
  const packedX = scratch;
  const sums = scratch + operand;
  const packedFilters = scratch + 3 * operand;
  const columns = even(maps);
  const depth = width * mapsIn;
  for (let lane = 0; lane < rowIn; lane += 16) {
    for (let k = 0; k < depth; k++)
      pack(packedFilters + (lane * depth + 16 * k) * columns, filter + lane, k * maps, (k + 1) * maps, rowIn);
  }
  for (let first = 0; first < positions; first += chunk) {
    const count = min(chunk, positions - first);
    const out = y + first * maps * rowOut;
    // Two lane groups of the input fold into one of the output.
    for (let lane = 0; lane < rowOut; lane += 16) {
      for (let half = 0; half < 2; half++) {
        const laneIn = 2 * lane + 16 * half;
        if (laneIn >= rowIn) {
          memory.fill(sums + operand, 0, 16 * count * columns);
          continue;
        }
        const filters = packedFilters + laneIn * depth * columns;
        pack(packedX, x + laneIn, (first - width + 1) * mapsIn, (first + count) * mapsIn, rowIn);
        multiply(sums + half * operand, false, packedX, 16 * mapsIn, 16, filters, count, columns, depth);
      }
      for (let t = 0; t < count; t++) {
        for (let m = 0; m < maps; m++) {
          const from = sums + 16 * (t * columns + m);
          const folded = pairSums(v128.load(from), v128.load(from + operand));
          const before = addProduct(v128.load(bias + m * rowOut + lane), folded, f32x4.splat(0.5));
          v128.store(out + (t * maps + m) * rowOut + lane, before);
        }
      }
    }
    for (let at = out, end = out + count * maps * rowOut; at < end; at += 16) v128.store(at, tanh(v128.load(at)));
  }
}

/** The gradient before tanh, for `count` positions. The first `own` of them add theirs to the bias's. */
function beforeTanh(to: i32, y: i32, dy: i32, dBias: i32, count: i32, own: i32, step: i32): void {
  for (let at = 0; at < count * step; at += 16)
    v128.store(to + at, tanhGradient(v128.load(dy + at), v128.load(y + at)));
  for (let from = to; from < to + own * step; from += step) {
    for (let at = 0; at < step; at += 16) addTo(dBias + at, v128.load(from + at));
  }
}

/** Packs the gradient before the fold: (g0, g0, g1, g1) / 2, where `gradient` points at g0. */
function packGradient(to: i32, gradient: i32, count: i32, maps: i32, rowOut: i32): void {
  for (let from = gradient, at = to, t = 0; t < count; t++) {
    for (let m = 0; m < maps; m++, from += rowOut, at += 16) {
      const pair = v128.load64_zero(from);
      v128.store(at, f32x4.mul(v128.shuffle<f32>(pair, pair, 0, 0, 1, 1), f32x4.splat(0.5)));
    }
    if (maps & 1) {
      v128.store(at, f32x4.splat(0));
      at += 16;
    }
  }
}

/** Packs one lane group of the filter as [W, even M, even C], with its taps in reverse. */
function packReversed(to: i32, filter: i32, mapsIn: i32, maps: i32, width: i32, rowIn: i32): void {
  const columns = even(maps);
  for (let w = 0; w < width; w++) {
    for (let c = 0; c < mapsIn; c++) {
      for (let m = 0; m < columns; m++) {
        const from = filter + (((width - 1 - w) * mapsIn + c) * maps + m) * rowIn;
        v128.store(to + 16 * ((w * columns + m) * even(mapsIn) + c), m < maps ? v128.load(from) : f32x4.splat(0));
      }
    }
  }
}

export function backward(
  x: i32,
  filter: i32,
  y: i32,
  dy: i32,
  dx: i32,
  dFilter: i32,
  dBias: i32,
  accumulate: bool,
  positions: i32,
  mapsIn: i32,
  maps: i32,
  width: i32,
  rowIn: i32,
  rowOut: i32,
  chunk: i32,
  scratch: i32,
  operand: i32,
  gradient: i32,
): void {
  const columns = even(maps);
  const columnsIn = even(mapsIn);
  const depth = width * mapsIn;
  const step = maps * rowOut;
  // In vectors, for each lane group. A tile of the filter's gradient may overhang by three rows.
  const filterSize = (width * columnsIn + 3) * columns;
  const packedX = scratch;
  const packedGradient = scratch + operand;
  const sums = scratch + 2 * operand;
  const packedFilters = scratch + 3 * operand;
  const filterSums = packedFilters + rowIn * filterSize;
  memory.fill(dBias, 0, step);
  for (let lane = 0; lane < rowIn; lane += 16)
    packReversed(packedFilters + lane * filterSize, filter + lane, mapsIn, maps, width, rowIn);

  for (let first = 0; first < positions; first += chunk) {
    const count = min(chunk, positions - first);
    const reach = min(chunk + width - 1, positions - first);
    // The batch's last W − 1 positions are a gap, and need no dx.
    const inner = reach - (width - 1);
    beforeTanh(gradient, y + first * step, dy + first * step, dBias, reach, count, step);
    for (let lane = 0; lane < rowIn; lane += 16) {
      const own = lane * filterSize;
      packGradient(packedGradient, gradient + lane / 2, reach, maps, rowOut);
      // dFilter[(w, c), m] = Σ_t x[t − (W − 1) + w, c] · g[t, m]
      pack(packedX, x + lane, (first - width + 1) * mapsIn, (first + count) * mapsIn, rowIn);
      multiply(filterSums + own, first > 0, packedX, 16, 16 * mapsIn, packedGradient, depth, columns, count);
      // dx[t, c] = Σ_(w, m) g[t + w, m] · filter[W − 1 − w, c, m]
      multiply(sums, false, packedGradient, 16 * columns, 16, packedFilters + own, inner, columnsIn, width * columns);
      for (let t = 0; t < inner; t++) {
        for (let c = 0; c < mapsIn; c++) {
          const to = dx + ((first + t) * mapsIn + c) * rowIn + lane;
          const sum = v128.load(sums + 16 * (t * columnsIn + c));
          v128.store(to, accumulate ? f32x4.add(sum, v128.load(to)) : sum);
        }
      }
    }
  }
  for (let lane = 0; lane < rowIn; lane += 16) {
    for (let k = 0; k < depth; k++) {
      const from = filterSums + lane * filterSize + 16 * k * columns;
      for (let m = 0; m < maps; m++) v128.store(dFilter + (k * maps + m) * rowIn + lane, v128.load(from + 16 * m));
    }
  }
}

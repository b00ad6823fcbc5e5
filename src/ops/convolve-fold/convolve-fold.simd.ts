// Rows never mix before the fold, so each group of four rows is packed by itself, and its convolution and both
// gradients are then matrix products whose elements are whole vectors.

import { addProduct, addTo, pairSums, tanh, tanhGradient } from '../lanes.simd';

/** out[i, j] = Σ_k a[i · aRow + k · aStep] · b[k, j], in tiles of 4 × 2. `columns` is even. */
function multiply(out: i32, a: i32, aRow: i32, aStep: i32, b: i32, rows: i32, columns: i32, depth: i32): void {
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
      const to = out + row * line + column;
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

/** Packs one lane group of x after `border` vectors of zeros. */
function packInput(to: i32, x: i32, vectors: i32, rowBytes: i32, border: i32): void {
  memory.fill(to, 0, 16 * border);
  for (let index = 0; index < vectors; index++) v128.store(to + 16 * (border + index), v128.load(x + index * rowBytes));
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
  scratch: i32,
  operand: i32,
): void {
  const packedX = scratch;
  const packedFilter = scratch + operand;
  const sums = scratch + 2 * operand;
  const columns = even(maps);
  const depth = width * mapsIn;
  // Two lane groups of the input fold into one of the output.
  for (let lane = 0; lane < rowOut; lane += 16) {
    for (let half = 0; half < 2; half++) {
      const laneIn = 2 * lane + 16 * half;
      if (laneIn >= rowIn) {
        memory.fill(sums + operand, 0, 16 * positions * columns);
        continue;
      }
      packInput(packedX, x + laneIn, positions * mapsIn, rowIn, (width - 1) * mapsIn);
      for (let k = 0; k < depth; k++)
        packInput(packedFilter + 16 * k * columns, filter + k * maps * rowIn + laneIn, maps, rowIn, 0);
      multiply(sums + half * operand, packedX, 16 * mapsIn, 16, packedFilter, positions, columns, depth);
    }
    for (let t = 0; t < positions; t++) {
      for (let m = 0; m < maps; m++) {
        const from = sums + 16 * (t * columns + m);
        const folded = pairSums(v128.load(from), v128.load(from + operand));
        const before = addProduct(v128.load(bias + m * rowOut + lane), folded, f32x4.splat(0.5));
        v128.store(y + (t * maps + m) * rowOut + lane, before);
      }
    }
  }
  for (let at = y, end = y + positions * maps * rowOut; at < end; at += 16) v128.store(at, tanh(v128.load(at)));
}

/** Packs the gradient before the fold, (g0, g0, g1, g1) / 2, and writes the bias's. `y`, `dy` and `dBias` point at g0. */
function packGradient(to: i32, y: i32, dy: i32, dBias: i32, positions: i32, maps: i32, rowOut: i32, sums: i32): void {
  const columns = even(maps);
  memory.fill(sums, 0, 16 * maps);
  for (let t = 0; t < positions; t++) {
    for (let m = 0; m < maps; m++) {
      const at = (t * maps + m) * rowOut;
      const pair = tanhGradient(v128.load64_zero(dy + at), v128.load64_zero(y + at));
      addTo(sums + 16 * m, pair);
      v128.store(to + 16 * (t * columns + m), f32x4.mul(v128.shuffle<f32>(pair, pair, 0, 0, 1, 1), f32x4.splat(0.5)));
    }
    if (columns > maps) v128.store(to + 16 * (t * columns + maps), f32x4.splat(0));
  }
  for (let m = 0; m < maps; m++) store<i64>(dBias + m * rowOut, load<i64>(sums + 16 * m));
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
  scratch: i32,
  operand: i32,
): void {
  const packedX = scratch;
  const packedFilter = scratch + operand;
  const packedGradient = scratch + 2 * operand;
  const sums = scratch + 3 * operand;
  const columns = even(maps);
  const columnsIn = even(mapsIn);
  for (let lane = 0; lane < rowIn; lane += 16) {
    packGradient(packedGradient, y + lane / 2, dy + lane / 2, dBias + lane / 2, positions, maps, rowOut, sums);

    // dFilter[(w, c), m] = Σ_t x[t − (W − 1) + w, c] · g[t, m]
    packInput(packedX, x + lane, positions * mapsIn, rowIn, (width - 1) * mapsIn);
    multiply(sums, packedX, 16, 16 * mapsIn, packedGradient, width * mapsIn, columns, positions);
    for (let k = 0; k < width * mapsIn; k++) {
      for (let m = 0; m < maps; m++)
        v128.store(dFilter + (k * maps + m) * rowIn + lane, v128.load(sums + 16 * (k * columns + m)));
    }

    // dx[t, c] = Σ_(w, m) g[t + w, m] · filter[W − 1 − w, c, m]. The last W − 1 positions are a gap, and need none.
    for (let w = 0; w < width; w++) {
      for (let c = 0; c < mapsIn; c++) {
        for (let m = 0; m < columns; m++) {
          const from = filter + (((width - 1 - w) * mapsIn + c) * maps + m) * rowIn + lane;
          v128.store(
            packedFilter + 16 * ((w * columns + m) * columnsIn + c),
            m < maps ? v128.load(from) : f32x4.splat(0),
          );
        }
      }
    }
    const inner = positions - (width - 1);
    multiply(sums, packedGradient, 16 * columns, 16, packedFilter, inner, columnsIn, width * columns);
    for (let t = 0; t < inner; t++) {
      for (let c = 0; c < mapsIn; c++) {
        const to = dx + (t * mapsIn + c) * rowIn + lane;
        const sum = v128.load(sums + 16 * (t * columnsIn + c));
        v128.store(to, accumulate ? f32x4.add(sum, v128.load(to)) : sum);
      }
    }
  }
}

import { addProduct } from './lanes.simd';

/** Keeps a panel of each operand in the first-level cache. */
const DEPTH_BLOCK = 128;

/** @inline */
function addRow(to: i32, low: v128, high: v128, wide: bool): void {
  v128.store(to, f32x4.add(v128.load(to), low));
  if (wide) v128.store(to, f32x4.add(v128.load(to, 16), high), 16);
}

/** One tile of 4 × 8. An overhanging tile reads past its operands, and stores only what lies inside. */
function addTile(
  out: i32,
  outRow: i32,
  a: i32,
  aRow: i32,
  aStep: i32,
  b: i32,
  bRow: i32,
  depth: i32,
  rows: i32,
  wide: bool,
): void {
  let s00 = f32x4.splat(0);
  let s01 = s00;
  let s10 = s00;
  let s11 = s00;
  let s20 = s00;
  let s21 = s00;
  let s30 = s00;
  let s31 = s00;
  let left = a;
  let right = b;
  const end = b + depth * bRow;
  do {
    const b0 = v128.load(right);
    const b1 = v128.load(right, 16);
    let value = v128.load32_splat(left);
    s00 = addProduct(s00, value, b0);
    s01 = addProduct(s01, value, b1);
    value = v128.load32_splat(left + aRow);
    s10 = addProduct(s10, value, b0);
    s11 = addProduct(s11, value, b1);
    value = v128.load32_splat(left + 2 * aRow);
    s20 = addProduct(s20, value, b0);
    s21 = addProduct(s21, value, b1);
    value = v128.load32_splat(left + 3 * aRow);
    s30 = addProduct(s30, value, b0);
    s31 = addProduct(s31, value, b1);
    left += aStep;
    right += bRow;
  } while (right < end);
  addRow(out, s00, s01, wide);
  if (rows > 1) addRow(out + outRow, s10, s11, wide);
  if (rows > 2) addRow(out + 2 * outRow, s20, s21, wide);
  if (rows > 3) addRow(out + 3 * outRow, s30, s31, wide);
}

/** out[i, j] += Σ_k a[i · aRow + k · aStep] · b[k, j]. `columns` is a multiple of 4. Swap a's strides to transpose it. */
export function addMatrixProduct(
  out: i32,
  outRow: i32,
  a: i32,
  aRow: i32,
  aStep: i32,
  b: i32,
  bRow: i32,
  rows: i32,
  columns: i32,
  depth: i32,
): void {
  for (let k = 0; k < depth; k += DEPTH_BLOCK) {
    const block = min(DEPTH_BLOCK, depth - k);
    for (let i = 0; i < rows; i += 4) {
      const left = a + i * aRow + k * aStep;
      for (let j = 0; j < columns; j += 8) {
        addTile(
          out + i * outRow + 4 * j,
          outRow,
          left,
          aRow,
          aStep,
          b + k * bRow + 4 * j,
          bRow,
          block,
          rows - i,
          j + 4 < columns,
        );
      }
    }
  }
}

/** out[j, i] = matrix[i, j]. Both sides are multiples of 4. */
export function transpose(out: i32, matrix: i32, rows: i32, columns: i32): void {
  const line = 4 * columns;
  const lineOut = 4 * rows;
  for (let i = 0; i < rows; i += 4) {
    for (let j = 0; j < columns; j += 4) {
      const from = matrix + i * line + 4 * j;
      const r0 = v128.load(from);
      const r1 = v128.load(from + line);
      const r2 = v128.load(from + 2 * line);
      const r3 = v128.load(from + 3 * line);
      const low01 = v128.shuffle<f32>(r0, r1, 0, 4, 1, 5);
      const low23 = v128.shuffle<f32>(r2, r3, 0, 4, 1, 5);
      const high01 = v128.shuffle<f32>(r0, r1, 2, 6, 3, 7);
      const high23 = v128.shuffle<f32>(r2, r3, 2, 6, 3, 7);
      const to = out + j * lineOut + 4 * i;
      v128.store(to, v128.shuffle<f64>(low01, low23, 0, 2));
      v128.store(to + lineOut, v128.shuffle<f64>(low01, low23, 1, 3));
      v128.store(to + 2 * lineOut, v128.shuffle<f64>(high01, high23, 0, 2));
      v128.store(to + 3 * lineOut, v128.shuffle<f64>(high01, high23, 1, 3));
    }
  }
}

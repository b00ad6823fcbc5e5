import { addTo } from '../lanes.simd';
import { addMatrixProduct, transpose } from '../matrix.simd';

export function forward(x: i32, weight: i32, bias: i32, y: i32, rows: i32, inputs: i32, outputs: i32): void {
  const line = 4 * outputs;
  for (let to = y; to < y + rows * line; to += line) {
    for (let lane = 0; lane < line; lane += 16) v128.store(to + lane, v128.load(bias + lane));
  }
  addMatrixProduct(y, line, x, 4 * inputs, 4, weight, line, rows, outputs, inputs);
}

export function backward(
  x: i32,
  weight: i32,
  dy: i32,
  dx: i32,
  dWeight: i32,
  dBias: i32,
  accumulate: bool,
  rows: i32,
  inputs: i32,
  outputs: i32,
  transposed: i32,
): void {
  const lineIn = 4 * inputs;
  const line = 4 * outputs;
  if (!accumulate) memory.fill(dx, 0, rows * lineIn);
  transpose(transposed, weight, inputs, outputs);
  addMatrixProduct(dx, lineIn, dy, line, 4, transposed, lineIn, rows, inputs, outputs);

  memory.fill(dWeight, 0, inputs * line);
  addMatrixProduct(dWeight, line, x, 4, lineIn, dy, line, inputs, outputs, rows);
  memory.fill(dBias, 0, line);
  for (let from = dy; from < dy + rows * line; from += line) {
    for (let lane = 0; lane < line; lane += 16) addTo(dBias + lane, v128.load(from + lane));
  }
}

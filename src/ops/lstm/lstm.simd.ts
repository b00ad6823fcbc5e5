import { addProduct, addTo, sigmoid, tanh, tanhGradient } from '../lanes.simd';
import { addMatrixProduct, transpose } from '../matrix.simd';

/** @inline */
function offsetOf(plan: i32, t: i32): i32 {
  return load<i32>(plan + 4 * t);
}

/** @inline */
function ranksAt(plan: i32, t: i32): i32 {
  return offsetOf(plan, t + 1) - offsetOf(plan, t);
}

/** A rank that begins at step t follows the padding's row. @inline */
function rowBefore(plan: i32, t: i32, rank: i32): i32 {
  return offsetOf(plan, t - 1) + (rank < ranksAt(plan, t - 1) ? rank : 0);
}

/** @inline */
function copy(to: i32, from: i32, bytes: i32): void {
  for (let lane = 0; lane < bytes; lane += 16) v128.store(to + lane, v128.load(from + lane));
}

/** @inline */
function sigmoidGradient(gradient: v128, y: v128): v128 {
  return f32x4.mul(gradient, f32x4.mul(y, f32x4.sub(f32x4.splat(1), y)));
}

export function forward(
  weight: i32,
  gates: i32,
  memories: i32,
  plan: i32,
  steps: i32,
  line: i32,
  inputs: i32,
  bias: i32,
  before: i32,
  y: i32,
): void {
  const wide = 4 * line;
  memory.fill(before, 0, ranksAt(plan, 0) * line);
  for (let t = 0; t < steps; t++) {
    const first = offsetOf(plan, t);
    const ranks = ranksAt(plan, t);
    for (let at = first * wide; at < (first + ranks) * wide; at += wide) {
      for (let lane = 0; lane < wide; lane += 16)
        v128.store(gates + at + lane, f32x4.add(v128.load(inputs + at + lane), v128.load(bias + lane)));
    }
    if (t > 0)
      addMatrixProduct(gates + first * wide, wide, before + first * line, line, 4, weight, wide, ranks, line, line / 4);

    const isLast = t === steps - 1;
    for (let rank = isLast ? 1 : 0; rank < ranks; rank++) {
      const own = gates + (first + rank) * wide;
      const earlier = t > 0 ? memories + rowBefore(plan, t, rank) * line : 0;
      const to = isLast ? y + load<i32>(plan + 4 * (steps + 1 + rank)) * line : before + (first + ranks + rank) * line;
      for (let at = own; at < own + 2 * line; at += 16) v128.store(at, sigmoid(v128.load(at)));
      for (let at = own + 2 * line; at < own + 3 * line; at += 16) v128.store(at, tanh(v128.load(at)));
      for (let at = own + 3 * line; at < own + wide; at += 16) v128.store(at, sigmoid(v128.load(at)));
      for (let lane = 0; lane < line; lane += 16) {
        const added = f32x4.mul(v128.load(own + lane), v128.load(own + 2 * line + lane));
        const c = t > 0 ? addProduct(added, v128.load(own + line + lane), v128.load(earlier + lane)) : added;
        v128.store(memories + (first + rank) * line + lane, c);
        v128.store(to + lane, f32x4.mul(v128.load(own + 3 * line + lane), tanh(c)));
      }
    }
    if (isLast) break;
    const next = before + (first + ranks) * line;
    for (let rank = ranks; rank < ranksAt(plan, t + 1); rank++) copy(next + rank * line, next, line);
  }
}

export function backward(
  weight: i32,
  gates: i32,
  memories: i32,
  plan: i32,
  steps: i32,
  line: i32,
  dy: i32,
  dGates: i32,
  carried: i32,
  transposed: i32,
): void {
  const wide = 4 * line;
  transpose(transposed, weight, line / 4, line);
  memory.fill(carried, 0, ranksAt(plan, steps - 1) * 2 * line);
  for (let rank = 1; rank < ranksAt(plan, steps - 1); rank++) {
    copy(carried + 2 * rank * line, dy + load<i32>(plan + 4 * (steps + 1 + rank)) * line, line);
  }
  // Nothing reads the padding's last step, so it is not computed.
  memory.fill(dGates + offsetOf(plan, steps - 1) * wide, 0, wide);
  for (let t = steps - 1; t >= 0; t--) {
    const first = offsetOf(plan, t);
    const ranks = ranksAt(plan, t);
    for (let rank = t === steps - 1 ? 1 : 0; rank < ranks; rank++) {
      const earlier = t > 0 ? memories + rowBefore(plan, t, rank) * line : 0;
      for (let lane = 0; lane < line; lane += 16) {
        const at = (first + rank) * wide + lane;
        const state = carried + 2 * rank * line + lane;
        const i = v128.load(gates + at);
        const f = v128.load(gates + at + line);
        const g = v128.load(gates + at + 2 * line);
        const o = v128.load(gates + at + 3 * line);
        const squashed = tanh(v128.load(memories + (first + rank) * line + lane));
        const dh = v128.load(state);
        const dc = f32x4.add(v128.load(state + line), tanhGradient(f32x4.mul(dh, o), squashed));
        v128.store(dGates + at, sigmoidGradient(f32x4.mul(dc, g), i));
        v128.store(
          dGates + at + line,
          t > 0 ? sigmoidGradient(f32x4.mul(dc, v128.load(earlier + lane)), f) : f32x4.splat(0),
        );
        v128.store(dGates + at + 2 * line, tanhGradient(f32x4.mul(dc, i), g));
        v128.store(dGates + at + 3 * line, sigmoidGradient(f32x4.mul(dh, squashed), o));
        v128.store(state, f32x4.splat(0));
        v128.store(state + line, f32x4.mul(dc, f));
      }
    }
    if (t === 0) break;
    addMatrixProduct(carried, 2 * line, dGates + first * wide, wide, 4, transposed, line, ranks, line / 4, line);
    // The ranks that began here pass their gradients on to the padding.
    for (let rank = ranksAt(plan, t - 1); rank < ranks; rank++) {
      for (let lane = 0; lane < 2 * line; lane += 16)
        addTo(carried + lane, v128.load(carried + 2 * rank * line + lane));
    }
  }
}

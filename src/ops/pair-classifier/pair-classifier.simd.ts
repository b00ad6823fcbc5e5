import { sigmoid, softplus } from '../lanes.simd';

export function forward(features: i32, weight: i32, mirror: i32, pairs: i32, size: i32, scores: i32): void {
  for (let pair = 0; pair < pairs; pair++) {
    let given: f64 = 0;
    let swapped: f64 = 0;
    for (let at = 0; at < 4 * size; at += 4) {
      const feature = load<f32>(features + 4 * pair * size + at);
      given += feature * load<f32>(weight + at);
      swapped += feature * load<f32>(weight + 4 * load<i32>(mirror + at));
    }
    store<f32>(scores + 8 * pair, f32(given));
    store<f32>(scores + 8 * pair, f32(swapped), 4);
  }
}

function sumOf(values: i32, count: i32): f32 {
  let sum: f32 = 0;
  for (let index = 0; index < count; index++) sum += load<f32>(values + 4 * index);
  return sum;
}

export function lossGradient(
  scores: i32,
  bias: i32,
  labels: i32,
  pairs: i32,
  centre: bool,
  loss: i32,
  dScores: i32,
  dBias: i32,
): void {
  const count = 2 * pairs;
  const shift = load<f32>(bias) - (centre ? sumOf(scores, count) / f32(count) : 0);
  let total: f32 = 0;
  for (let index = 0; index < count; index++) {
    const z = load<f32>(scores + 4 * index) + shift;
    const label = load<f32>(labels + 4 * (index / 2));
    total += f32x4.extract_lane(softplus(f32x4.splat(z)), 0) - label * z;
    store<f32>(dScores + 4 * index, (f32x4.extract_lane(sigmoid(f32x4.splat(z)), 0) - label) / f32(count));
  }
  store<f32>(loss, load<f32>(loss) + total / f32(count));
  const slope = sumOf(dScores, count);
  store<f32>(dBias, slope);
  if (!centre) return;
  for (let at = dScores; at < dScores + 4 * count; at += 4) store<f32>(at, load<f32>(at) - slope / f32(count));
}

export function backward(
  features: i32,
  weight: i32,
  mirror: i32,
  pairs: i32,
  size: i32,
  dScores: i32,
  dWeight: i32,
  dFeatures: i32,
): void {
  memory.fill(dWeight, 0, 4 * size);
  for (let pair = 0; pair < pairs; pair++) {
    const given = load<f32>(dScores + 8 * pair);
    const swapped = load<f32>(dScores + 8 * pair, 4);
    const row = 4 * pair * size;
    for (let at = 0; at < 4 * size; at += 4) {
      const twin = 4 * load<i32>(mirror + at);
      const slope = given * load<f32>(features + row + at) + swapped * load<f32>(features + row + twin);
      store<f32>(dWeight + at, load<f32>(dWeight + at) + slope);
      store<f32>(dFeatures + row + at, given * load<f32>(weight + at) + swapped * load<f32>(weight + twin));
    }
  }
}

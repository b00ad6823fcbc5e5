/** 48 multiplications and additions a round, in chains that do not wait for each other. */
export function spin(rounds: i32, seed: f32): f32 {
  const factor = f32x4.splat(seed);
  let m0 = f32x4.splat(seed + 1);
  let m1 = f32x4.splat(seed + 2);
  let m2 = f32x4.splat(seed + 3);
  let m3 = f32x4.splat(seed + 4);
  let m4 = f32x4.splat(seed + 5);
  let m5 = f32x4.splat(seed + 6);
  let a0 = m0;
  let a1 = m1;
  let a2 = m2;
  let a3 = m3;
  let a4 = m4;
  let a5 = m5;
  for (let round = 0; round < rounds; round++) {
    m0 = f32x4.mul(m0, factor);
    m1 = f32x4.mul(m1, factor);
    m2 = f32x4.mul(m2, factor);
    m3 = f32x4.mul(m3, factor);
    m4 = f32x4.mul(m4, factor);
    m5 = f32x4.mul(m5, factor);
    a0 = f32x4.add(a0, factor);
    a1 = f32x4.add(a1, factor);
    a2 = f32x4.add(a2, factor);
    a3 = f32x4.add(a3, factor);
    a4 = f32x4.add(a4, factor);
    a5 = f32x4.add(a5, factor);
  }
  const products = f32x4.add(f32x4.add(f32x4.add(m0, m1), f32x4.add(m2, m3)), f32x4.add(m4, m5));
  const sums = f32x4.add(f32x4.add(f32x4.add(a0, a1), f32x4.add(a2, a3)), f32x4.add(a4, a5));
  return f32x4.extract_lane(f32x4.add(products, sums), 0);
}

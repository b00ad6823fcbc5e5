type Vector = Float32Array | Float64Array;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** target += factor × source */
export function addScaled(target: Float64Array, factor: number, source: Vector): void {
  for (let index = 0; index < source.length; index++) target[index] += factor * source[index];
}

export function difference(a: Float64Array, b: Float64Array): Float64Array {
  const result = a.slice();
  addScaled(result, -1, b);
  return result;
}

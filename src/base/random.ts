import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { hashText32, mix32 } from './hash';

/** Uniform on [0, 1). */
export type Random = () => number;

/**
 * A stream named by a seed and a purpose, such as `createRandom(seed, 'shuffle', epoch)`.
 * No stream depends on another's use, so a run's whole random state is its seed and its position.
 */
export function createRandom(seed: number, ...purpose: (string | number)[]): Random {
  const name = [seed, ...purpose].join('/');
  const generator = xoroshiro128plusFromState([0, 1, 2, 3].map((word) => mix32(hashText32(`${word}/${name}`)) | 0));
  return () => uniformFloat64(generator);
}

/** A standard normal value, by Box and Muller's method. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const pick = Math.floor(random() * (last + 1));
    [result[last], result[pick]] = [result[pick], result[last]];
  }
  return result;
}

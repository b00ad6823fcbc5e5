import { startBackend } from '../../../src/backends/start';
import { createRandom } from '../../../src/base/random';
import type { Pair } from '../../../src/data/dataset';
import { prepareVectors } from '../../../src/data/vectors/word-vectors';

export const backend = await startBackend('cpu', undefined);

const WORDS = [
  ...'the a cat dog bird sat ran flew on under over mat roof road not never 3 12.5 constructor __proto__'.split(' '),
  ...'bank rates rose fell sharply today council approved rejected plan monday friday'.split(' '),
];

const values = createRandom(1, 'vectors');
export const vectors = prepareVectors({
  name: 'test vectors',
  hash: 'test',
  words: [...WORDS.slice(2), 'kitten', 'puppy'],
  dimensions: 8,
  values: Float32Array.from({ length: WORDS.length * 8 }, values),
});

/** The second sentence is the first with some words replaced: the fewer, the higher the score from 1 to 5. */
export function gradedPairs(count: number, seed: number, threshold = 3): Pair[] {
  const random = createRandom(seed, 'pairs');
  const word = () => WORDS[Math.floor(random() * WORDS.length)];
  return Array.from({ length: count }, (_, index) => {
    const score = 1 + (index % 5);
    const first = Array.from({ length: 8 + Math.floor(random() * 3) }, word);
    const second = first.map((kept, position) => (position < 2 * (5 - score) ? word() : kept));
    return { first: first.join(' '), second: second.join(' '), score, label: score > threshold ? 1 : 0, set: null };
  });
}

import { mix32 } from '../../base/hash';

export interface DistinctCounter {
  add(word: string): void;
  count(): number;
}

function fingerprint(word: string): number {
  let low = word.length;
  let high = 0x9e3779b9;
  for (let index = 0; index < word.length; index++) {
    low = mix32(low ^ word.charCodeAt(index));
    high = mix32(high + low);
  }
  return (high >>> 11) * 2 ** 32 + low;
}

/**
 * Counts by 53-bit fingerprints, at eight bytes a word, where a set of millions of strings would outweigh the table.
 * Among two million words, the chance that any two collide is about 1 in 4,000.
 */
export function createDistinctCounter(): DistinctCounter {
  let prints = new Float64Array(1024);
  let length = 0;
  return {
    add(word) {
      if (length === prints.length) {
        const larger = new Float64Array(2 * length);
        larger.set(prints);
        prints = larger;
      }
      prints[length++] = fingerprint(word);
    },
    count() {
      const sorted = prints.subarray(0, length).sort();
      return sorted.reduce((count, print, index) => (print === sorted[index - 1] ? count : count + 1), 0);
    },
  };
}

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Pair } from './dataset';

const PAIRS_PER_BLOCK = 2048;

/** SHA-256 of the pairs in order, whatever the file that they came from. */
export function hashPairs(pairs: readonly Pair[]): string {
  const encoder = new TextEncoder();
  const hash = sha256.create();
  for (let start = 0; start < pairs.length; start += PAIRS_PER_BLOCK) {
    const block = pairs.slice(start, start + PAIRS_PER_BLOCK);
    const fields = block.map(({ first, second, label, score, set }) => [first, second, label, score, set]);
    hash.update(encoder.encode(JSON.stringify(fields)));
  }
  return bytesToHex(hash.digest());
}

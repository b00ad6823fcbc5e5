import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  BUILT_IN_VECTORS_FILE,
  decodeBuiltInVectors,
  encodeBuiltInVectors,
} from '../../../../src/data/vectors/built-in';
import { hashTable } from '../../../../src/data/vectors/hash-table';

describe('the built-in vectors', () => {
  test('are 50,000 distinct GloVe words, with their true hash', () => {
    const table = decodeBuiltInVectors(readFileSync(`public/${BUILT_IN_VECTORS_FILE}`));
    expect(new Set(table.words).size).toBe(50_000);
    expect(table.dimensions).toBe(100);
    expect(table.words[0]).toBe('the');
    const gloveThe = [-0.038194, -0.24487, 0.72812, -0.39961];
    for (const [column, value] of gloveThe.entries())
      expect(Math.abs(table.values[column] - value)).toBeLessThan(0.012);
    expect(table.values.every(Number.isFinite)).toBe(true);
    expect(table.hash).toBe(hashTable(table.words, table.values));
  }, 30_000);

  const values = Float32Array.of(1.27, -0.504, 0.006, 0, 0, 0);
  const small = encodeBuiltInVectors({ name: 'small', words: ['é', 'zero'], dimensions: 3, values });

  test('round each value to the nearest step of its word, wherever the bytes lie in memory', () => {
    const table = decodeBuiltInVectors(Uint8Array.of(0, ...small).subarray(1));
    expect(table.words).toEqual(['é', 'zero']);
    expect([...table.values]).toEqual([1.27, -0.5, 0.01, 0, 0, 0].map((value) => expect.closeTo(value, 6)));
  });

  test('refuse a file cut anywhere, a web page and a later version', () => {
    for (let length = 0; length < small.length; length++) {
      expect(() => decodeBuiltInVectors(small.subarray(0, length))).toThrow(/damaged or incomplete/);
    }
    expect(() => decodeBuiltInVectors(Buffer.from('<!doctype html><title>Lab</title>'))).toThrow(/damaged/);
    expect(() => decodeBuiltInVectors(small.with(4, 2))).toThrow(/format version 2/);
  });
});

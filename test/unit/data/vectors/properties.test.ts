import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readVectors } from '../../../../src/data/vectors/read-vectors';
import { asGlove, asStreamedZip, asTar, asWord2vecBinary, asWord2vecText, inChunks } from './vector-files';

const word = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 }).filter((text) => !text.includes(' ')),
  fc.constantFrom('nan', '1850', '-0.5', '"', '#', '__proto__', '</s>'),
);
const value = fc.oneof(
  fc.float({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
  fc.integer({ min: -999_999, max: 999_999 }).map((number) => number / 1e5),
);
const entries = fc.integer({ min: 2, max: 9 }).chain((dimensions) =>
  fc.uniqueArray(fc.tuple(word, fc.array(value, { minLength: dimensions, maxLength: dimensions })), {
    minLength: 1,
    selector: ([text]) => text,
  }),
);
const writer = fc.constantFrom(
  ['glove', asGlove],
  ['word2vec-text', asWord2vecText],
  ['word2vec-text', (rows) => Buffer.from(`\ufeff${asWord2vecText(rows).replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['word2vec-binary', asWord2vecBinary],
  ['word2vec-binary', (rows) => asWord2vecBinary(rows, '')],
);
const packer = fc.constantFrom(
  (bytes) => bytes,
  (bytes) => gzipSync(bytes),
  (bytes) => zipSync({ a: bytes }),
  (bytes) => zipSync({ a: bytes }, { level: 0 }),
  (bytes) => asStreamedZip({ a: bytes }),
  (bytes) => asTar({ a: bytes }),
);

test('random tables read back exactly, in any format, packing and chunking', async () => {
  const chunkSize = fc.integer({ min: 1, max: 300 });
  const property = fc.asyncProperty(entries, writer, packer, chunkSize, async (rows, [format, write], pack, size) => {
    const file = await readVectors(inChunks(pack(Buffer.from(write(rows))), size), 'v');
    expect(file).toMatchObject({ format, distinctWords: rows.length, warnings: [] });
    expect(file.table.words).toEqual(rows.map(([text]) => text));
    expect(file.table.values).toEqual(Float32Array.from(rows.flatMap(([, vector]) => vector)));
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
}, 60_000);

test('damaged bytes give a sound table or an input error', async () => {
  const splices = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 4, 10_000), fc.uint8Array({ maxLength: 4 })), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(entries, writer, packer, splices, async (rows, [, write], pack, damage) => {
    const bytes = [...pack(Buffer.from(write(rows)))];
    for (const [at, removed, added] of damage) bytes.splice(at % (bytes.length + 1), removed, ...added);
    const outcome = await readVectors(inChunks(Uint8Array.from(bytes)), 'v').catch((error) => error);
    if (outcome instanceof Error) {
      expect(outcome.name).toBe('InputError');
    } else {
      const { words, dimensions, values } = outcome.table;
      expect(values).toHaveLength(words.length * dimensions);
      expect(values.every(Number.isFinite)).toBe(true);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 800 });
}, 60_000);

import { z } from 'zod';
import { InputError } from '../../base/errors';
import { hashTable } from './hash-table';
import type { VectorTable } from './word-vectors';

// The file, little-endian:
//   "PLWV" | u32 version | u32 header length | header as JSON | f32 scale [words] | i8 step [words, dimensions]
// A value is its word's scale times its step.

/** The path under `public/`. */
export const BUILT_IN_VECTORS_FILE = 'vectors/glove-100d-50k.bin';

const MAGIC = 0x56574c50;
const FORMAT_VERSION = 1;
const PREFIX_BYTES = 12;
const LARGEST_STEP = 127;

const headerSchema = z.object({
  name: z.string(),
  hash: z.string(),
  dimensions: z.int().positive(),
  words: z.array(z.string()),
});
type Header = z.infer<typeof headerSchema>;

function damaged(): InputError {
  return new InputError(
    `${BUILT_IN_VECTORS_FILE} is damaged or incomplete. Reload the page, or install the app again.`,
  );
}

function parseHeader(bytes: Uint8Array): Header {
  try {
    return headerSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw damaged();
  }
}

function dequantise(body: Uint8Array, rows: number, dimensions: number): Float32Array {
  const scales = new DataView(body.buffer, body.byteOffset, 4 * rows);
  const steps = new Int8Array(body.buffer, body.byteOffset + 4 * rows, rows * dimensions);
  const values = new Float32Array(steps.length);
  for (let row = 0; row < rows; row++) {
    const scale = scales.getFloat32(4 * row, true);
    for (let at = row * dimensions; at < (row + 1) * dimensions; at++) values[at] = scale * steps[at];
  }
  return values;
}

function quantise({ words, dimensions, values }: Omit<VectorTable, 'hash'>): Uint8Array {
  const body = new Uint8Array(words.length * (4 + dimensions));
  const scales = new DataView(body.buffer);
  const steps = new Int8Array(body.buffer, 4 * words.length);
  for (let row = 0; row < words.length; row++) {
    const vector = values.subarray(row * dimensions, (row + 1) * dimensions);
    const scale = Math.fround(Math.max(...vector.map(Math.abs)) / LARGEST_STEP) || 1;
    scales.setFloat32(4 * row, scale, true);
    steps.set(
      vector.map((value) => Math.round(value / scale)),
      row * dimensions,
    );
  }
  return body;
}

export function decodeBuiltInVectors(bytes: Uint8Array): VectorTable {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PREFIX_BYTES || view.getUint32(0, true) !== MAGIC) throw damaged();
  const version = view.getUint32(4, true);
  if (version !== FORMAT_VERSION) {
    throw new InputError(
      `${BUILT_IN_VECTORS_FILE} has format version ${version}, but this app reads version ${FORMAT_VERSION}.`,
    );
  }
  const bodyStart = PREFIX_BYTES + view.getUint32(8, true);
  const header = parseHeader(bytes.subarray(PREFIX_BYTES, bodyStart));
  const body = bytes.subarray(bodyStart);
  if (body.length !== header.words.length * (4 + header.dimensions)) throw damaged();
  return { ...header, values: dequantise(body, header.words.length, header.dimensions) };
}

/** The hash of the rounded table is stored, because computing it would take longer than decoding. */
export function encodeBuiltInVectors(table: Omit<VectorTable, 'hash'>): Uint8Array {
  const { name, words, dimensions } = table;
  const body = quantise(table);
  const hash = hashTable(words, dequantise(body, words.length, dimensions));
  const header = new TextEncoder().encode(JSON.stringify({ name, hash, dimensions, words } satisfies Header));
  const bytes = new Uint8Array(PREFIX_BYTES + header.length + body.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, MAGIC, true);
  view.setUint32(4, FORMAT_VERSION, true);
  view.setUint32(8, header.length, true);
  bytes.set(header, PREFIX_BYTES);
  bytes.set(body, PREFIX_BYTES + header.length);
  return bytes;
}

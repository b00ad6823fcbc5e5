import { z } from 'zod';
import { InputError } from '../base/errors';
import { sizeOf, type Tensors } from '../base/tensor';

// The format: a 64-bit little-endian header length, a JSON header, then every tensor's bytes with no gaps.
const LENGTH_BYTES = 8;
const VALUE_BYTES = 4;
const MAX_HEADER_BYTES = 10_000_000;
const METADATA_KEY = '__metadata__';

const count = z.int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) });

export function writeSafetensors(tensors: Tensors): Uint8Array<ArrayBuffer> {
  const sorted = Object.entries(tensors).sort(([a], [b]) => (a < b ? -1 : 1));
  let end = 0;
  const entries = sorted.map(([name, { shape, values }]) => {
    const start = end;
    end += values.byteLength;
    return [name, { dtype: 'F32', shape, data_offsets: [start, end] }];
  });
  const header = new TextEncoder().encode(JSON.stringify(Object.fromEntries(entries)));
  // Spaces pad the header, so that a reader can map the values in place.
  const headerLength = Math.ceil(header.length / 8) * 8;
  const bytes = new Uint8Array(LENGTH_BYTES + headerLength + end);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(headerLength), true);
  bytes.fill(0x20, LENGTH_BYTES, LENGTH_BYTES + headerLength).set(header, LENGTH_BYTES);
  let offset = LENGTH_BYTES + headerLength;
  for (const [, { values }] of sorted) {
    bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), offset);
    offset += values.byteLength;
  }
  return bytes;
}

function parseHeader(bytes: Uint8Array): [string, unknown][] | undefined {
  try {
    const header: unknown = JSON.parse(new TextDecoder().decode(bytes));
    return header && typeof header === 'object' && !Array.isArray(header) ? Object.entries(header) : undefined;
  } catch {
    return undefined;
  }
}

/** Reads F32 tensors, and I32 ones as floats, which is exact for ids. `file` names the bytes in messages. */
export function readSafetensors(bytes: Uint8Array, file: string): Tensors {
  const refuse = (cause: string): InputError => new InputError(`${file}: ${cause}.`);
  if (bytes.length < LENGTH_BYTES) throw refuse('it is empty or cut off, and holds no tensors');
  const headerLength = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (headerLength > MAX_HEADER_BYTES) throw refuse('it is not a safetensors file');
  const start = LENGTH_BYTES + headerLength;
  if (start > bytes.length) throw refuse('it is cut off inside its header');
  const header = parseHeader(bytes.subarray(LENGTH_BYTES, start));
  if (!header) throw refuse('its header is damaged, or it is not a safetensors file');

  const entries = header
    .filter(([name]) => name !== METADATA_KEY)
    .map(([name, value]) => {
      const entry = entrySchema.safeParse(value);
      if (!entry.success) throw refuse(`the header's entry for "${name}" is damaged`);
      const { dtype, shape, data_offsets: offsets } = entry.data;
      return { name, dtype, shape, from: start + offsets[0], to: start + offsets[1] };
    })
    .sort((a, b) => a.from - b.from || a.to - b.to);

  const tensors = new Map<string, Tensors[string]>();
  let position = start;
  for (const { name, dtype, shape, from, to } of entries) {
    if (dtype !== 'F32' && dtype !== 'I32') throw refuse(`"${name}" holds ${dtype} values, but F32 is needed`);
    if (from !== position || to - from !== sizeOf(shape) * VALUE_BYTES) {
      throw refuse(`the bytes of "${name}" do not fit its shape [${shape.join(', ')}]`);
    }
    if (to > bytes.length) throw refuse(`it is cut off inside "${name}", after ${bytes.length} bytes`);
    const { buffer } = new Uint8Array(bytes.subarray(from, to));
    const values = dtype === 'F32' ? new Float32Array(buffer) : Float32Array.from(new Int32Array(buffer));
    tensors.set(name, { shape, values });
    position = to;
  }
  if (position !== bytes.length) throw refuse(`${bytes.length - position} stray bytes follow its last tensor`);
  return Object.fromEntries(tensors);
}

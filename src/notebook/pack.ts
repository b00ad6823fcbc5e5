// A packed value, little-endian:  u32 length of the JSON | JSON | the bytes of its typed arrays, one after another
// What JSON cannot say is written as an object with a "$" key.

const ARRAY_TYPES = {
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint16Array,
  Uint32Array,
} as const;
type ArrayType = keyof typeof ARRAY_TYPES;

type Tagged =
  | { $: 'number'; text: string }
  | { $: 'undefined' }
  | { $: 'map' | 'object'; entries: [string, unknown][] }
  | { $: 'array'; type: ArrayType; start: number; end: number };

export interface Packed {
  bytes: Uint8Array;
  /** The ids of the `RecordRef`s in the value. */
  refs: string[];
}

interface Gathered {
  arrays: Uint8Array[];
  length: number;
  refs: Set<string>;
}

function encodeArray(array: ArrayBufferView, gathered: Gathered): Tagged {
  const type = (Object.keys(ARRAY_TYPES) as ArrayType[]).find((name) => array instanceof ARRAY_TYPES[name]);
  if (!type) throw new Error(`A ${array.constructor.name} cannot be stored.`);
  const start = gathered.length;
  gathered.arrays.push(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  gathered.length += array.byteLength;
  return { $: 'array', type, start, end: gathered.length };
}

function encode(value: unknown, gathered: Gathered): unknown {
  if (value === undefined) return { $: 'undefined' };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', text: String(value) };
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => encode(item, gathered));
  if (ArrayBuffer.isView(value)) return encodeArray(value, gathered);
  if (value instanceof Map) return { $: 'map', entries: encode([...value], gathered) };
  if (Symbol.iterator in value) throw new Error(`A ${value.constructor.name} cannot be stored.`);
  if ('recordId' in value && typeof value.recordId === 'string') gathered.refs.add(value.recordId);
  if ('$' in value || Object.hasOwn(value, '__proto__')) {
    return { $: 'object', entries: encode(Object.entries(value), gathered) };
  }
  const copy: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) copy[key] = encode(item, gathered);
  return copy;
}

function decodeTagged(tagged: Tagged, arrays: Uint8Array): unknown {
  switch (tagged.$) {
    case 'undefined':
      return undefined;
    case 'number':
      return Number(tagged.text);
    case 'map':
      return new Map(decode(tagged.entries, arrays) as typeof tagged.entries);
    case 'object':
      return Object.fromEntries(decode(tagged.entries, arrays) as typeof tagged.entries);
    case 'array':
      if (!Object.hasOwn(ARRAY_TYPES, tagged.type) || tagged.end > arrays.length) break;
      // A copy has its own buffer, so it is aligned and can be sent to a worker by itself.
      return new ARRAY_TYPES[tagged.type](new Uint8Array(arrays.subarray(tagged.start, tagged.end)).buffer);
  }
  throw new Error('The packed value is damaged.');
}

function decode(value: unknown, arrays: Uint8Array): unknown {
  if (value === null || typeof value !== 'object') return value;
  if ('$' in value) return decodeTagged(value as Tagged, arrays);
  const container = value as Record<string, unknown>;
  for (const key of Object.keys(container)) {
    if (typeof container[key] === 'object') container[key] = decode(container[key], arrays);
  }
  return container;
}

export function pack(value: unknown): Packed {
  const gathered: Gathered = { arrays: [], length: 0, refs: new Set() };
  const json = new TextEncoder().encode(JSON.stringify(encode(value, gathered)));
  const bytes = new Uint8Array(4 + json.length + gathered.length);
  new DataView(bytes.buffer).setUint32(0, json.length, true);
  let at = 4;
  for (const part of [json, ...gathered.arrays]) {
    bytes.set(part, at);
    at += part.length;
  }
  return { bytes, refs: [...gathered.refs] };
}

export function unpack(bytes: Uint8Array): unknown {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(0, true);
  return decode(JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))), bytes.subarray(end));
}

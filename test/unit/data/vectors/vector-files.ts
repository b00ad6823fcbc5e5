import { Zip, ZipDeflate } from 'fflate';
import { readVectors } from '../../../../src/data/vectors/read-vectors';

export async function* inChunks(bytes, size = 65_536) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export const read = (content, options = {}) => readVectors(inChunks(Buffer.from(content)), 'v.txt', options);

export function vectorIn({ words, dimensions, values }, word) {
  const row = words.indexOf(word);
  return row < 0 ? undefined : [...values.subarray(row * dimensions, (row + 1) * dimensions)];
}

const headerOf = (entries) => `${entries.length} ${entries[0][1].length}\n`;

export const asGlove = (entries) => entries.map(([word, vector]) => `${word} ${vector.join(' ')}\n`).join('');

export const asWord2vecText = (entries) => headerOf(entries) + asGlove(entries);

export function asWord2vecBinary(entries, separator = '\n') {
  const parts = entries.flatMap(([word, vector]) => [`${word} `, Float32Array.from(vector).buffer, separator]);
  return Buffer.concat([headerOf(entries), ...parts].map((part) => Buffer.from(part)));
}

/** With the sizes after each entry's data. */
export function asStreamedZip(files) {
  const parts = [];
  const zip = new Zip((_, part) => parts.push(part));
  for (const [path, bytes] of Object.entries(files)) {
    const entry = new ZipDeflate(path);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  return Buffer.concat(parts);
}

export function asTar(files) {
  const parts = Object.entries(files).flatMap(([path, bytes]) => {
    const header = Buffer.alloc(512);
    header.write(path);
    header.write(bytes.length.toString(8).padStart(11, '0'), 124);
    header.write('ustar', 257);
    return [header, bytes, Buffer.alloc((512 - (bytes.length % 512)) % 512)];
  });
  return Buffer.concat([...parts, Buffer.alloc(1024)]);
}

import { isTar, MAX_NESTING, nestedTooDeep } from '../../files/archive-entries';
import { gunzipChunks } from '../../files/inflate';
import { hasSignature } from '../../files/signatures';
import { type ByteReader, blocksOf, createByteReader } from './byte-reader';
import { streamTar } from './tar';
import { streamZip, ZIP_ENTRY } from './zip';

export interface PlainFile {
  /** With its path, if it came out of an archive. */
  name: string;
  reader: ByteReader;
}

const SIGNATURE_BYTES = 512;

/** By the byte-order mark, or by the zero halves of the Latin characters that start the file. */
function utf16Encoding(head: Uint8Array): string | undefined {
  if (hasSignature(head, '\xff\xfe') && !hasSignature(head, '\0\0', 2)) return 'utf-16le';
  if (hasSignature(head, '\xfe\xff')) return 'utf-16be';
  const zeros = Array.from(head.subarray(0, 8), (byte) => (byte === 0 ? '0' : 'x')).join('');
  if (zeros === 'x0x0x0x0') return 'utf-16le';
  return zeros === '0x0x0x0x' ? 'utf-16be' : undefined;
}

async function* asUtf8(reader: ByteReader, encoding: string): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const block of blocksOf(reader)) yield encoder.encode(decoder.decode(block, { stream: true }));
}

/** The files that a stream holds under any gzip, zip or tar, with text as UTF-8 and no byte-order mark. */
export async function* plainFiles(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  depth = 0,
): AsyncGenerator<PlainFile> {
  if (depth > MAX_NESTING) throw nestedTooDeep(name);
  const reader = createByteReader(chunks);
  try {
    const head = await reader.peek(SIGNATURE_BYTES);
    const isZip = hasSignature(head, ZIP_ENTRY);
    if (hasSignature(head, '\x1f\x8b')) {
      yield* plainFiles(gunzipChunks(blocksOf(reader), name, 'gzip'), name, depth + 1);
    } else if (isZip || isTar(head)) {
      for await (const member of (isZip ? streamZip : streamTar)(reader, name)) {
        yield* plainFiles(member.chunks, `${member.path} in ${name}`, depth + 1);
      }
    } else {
      const encoding = utf16Encoding(head);
      if (hasSignature(head, '\xef\xbb\xbf')) reader.skip(3);
      yield { name, reader: encoding ? createByteReader(asUtf8(reader, encoding)) : reader };
    }
  } finally {
    await reader.close();
  }
}

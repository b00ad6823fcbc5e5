import { checkFileSize } from '../limits';

/** Safari's streams cannot be iterated by themselves. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

export function joined(parts: Uint8Array[], length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

/** Joins a stream's chunks, and stops as soon as they pass the size limit. */
export async function collectBytes(
  stream: AsyncIterable<Uint8Array>,
  name: string,
  report?: (bytes: number) => void,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkFileSize(name, size);
    chunks.push(chunk);
    report?.(size);
  }
  return joined(chunks, size);
}

import { InputError, isInputError } from '../../base/errors';
import { checkFileSize } from '../limits';

export function damaged(name: string, kind: string): InputError {
  return new InputError(`${name} is a damaged or incomplete ${kind} file. Download or save it again.`);
}

/** Joins a stream's chunks, and stops as soon as they pass the size limit. */
export async function collectBytes(
  stream: ReadableStream<Uint8Array>,
  name: string,
  report?: (bytes: number) => void,
): Promise<Uint8Array> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      checkFileSize(name, size);
      chunks.push(next.value);
      report?.(size);
    }
  } catch (error) {
    await reader.cancel().catch(() => undefined);
    throw error;
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Small enough that one piece cannot unpack to much more than 60 MB before the limit is looked at. */
const PIECE_BYTES = 65_536;

function inPieces(parts: Uint8Array[]): ReadableStream<BufferSource> {
  const pieces = parts.flatMap((part) =>
    Array.from({ length: Math.ceil(part.length / PIECE_BYTES) }, (_, index) =>
      part.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES),
    ),
  );
  const remaining = pieces.values();
  return new ReadableStream({
    pull(controller): void {
      const next = remaining.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value.slice());
    },
  });
}

/** Uses the platform's decoder, which unlike fflate checks the checksum, so damage never passes as other text. */
export async function gunzip(parts: Uint8Array[], name: string, kind = 'gzip'): Promise<Uint8Array> {
  try {
    return await collectBytes(inPieces(parts).pipeThrough(new DecompressionStream('gzip')), name);
  } catch (error) {
    throw isInputError(error) ? error : damaged(name, kind);
  }
}

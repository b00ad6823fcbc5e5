import { InputError, isInputError } from '../../base/errors';
import { chunksOf, collectBytes } from './streams';

export function damaged(name: string, kind: string): InputError {
  return new InputError(`${name} is a damaged or incomplete ${kind} file. Download or save it again.`);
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
    return await collectBytes(chunksOf(inPieces(parts).pipeThrough(new DecompressionStream('gzip'))), name);
  } catch (error) {
    throw isInputError(error) ? error : damaged(name, kind);
  }
}

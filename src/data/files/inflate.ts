import { InputError } from '../../base/errors';

export function damaged(name: string, kind: string): InputError {
  return new InputError(`${name} is a damaged or incomplete ${kind} file. Download or save it again.`);
}

/** Small enough that one piece cannot unpack to more than about 64 MB. */
const PIECE_BYTES = 65_536;

/** Streams through the platform's decoder, which unlike fflate checks the checksum at the end. */
export async function* gunzipChunks(
  packed: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  name: string,
  kind: string,
): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let sourceFailure: unknown;

  // Each write is awaited, because a pipe under Node 20 would queue a whole file in memory.
  async function write(chunk: Uint8Array): Promise<void> {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) await writer.write(chunk.slice(at, at + PIECE_BYTES));
  }

  async function* watched(): AsyncGenerator<Uint8Array> {
    try {
      yield* packed;
    } catch (error) {
      sourceFailure = error;
      throw error;
    }
  }

  async function feed(): Promise<void> {
    for await (const chunk of watched()) await write(chunk);
    await writer.close();
  }

  const feeding = feed().catch((error) => writer.abort(error).catch(() => undefined));
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch {
    throw sourceFailure ?? damaged(name, kind);
  } finally {
    await reader.cancel().catch(() => undefined);
    await feeding;
  }
}

import { damaged } from '../../files/inflate';
import { type ByteReader, blocksOf, drain } from './byte-reader';
import { nextBytes, type StreamedMember } from './member';

const TAR_BLOCK = 512;
const utf8 = new TextDecoder();

export async function* streamTar(reader: ByteReader, name: string): AsyncGenerator<StreamedMember> {
  const fault = damaged(name, 'tar');
  for (let header = await reader.take(TAR_BLOCK); header[0]; header = await reader.take(TAR_BLOCK)) {
    const field = (at: number, length: number): string => utf8.decode(header.subarray(at, at + length)).split('\0')[0];
    const size = Number.parseInt(field(124, 12), 8);
    if (!(size >= 0)) throw fault;
    const content = nextBytes(reader, size, fault);
    if (['', '0'].includes(field(156, 1))) yield { path: field(0, 100), chunks: content() };
    await drain(content());
    await reader.take(Math.ceil(size / TAR_BLOCK) * TAR_BLOCK - size);
  }
  // A gzip stream around the archive has its checksum at the very end.
  await drain(blocksOf(reader));
}

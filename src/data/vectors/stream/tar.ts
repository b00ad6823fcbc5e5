import { parseTarHeader, TAR_BLOCK } from '../../files/archive-entries';
import { damaged } from '../../files/inflate';
import { type ByteReader, blocksOf, drain } from './byte-reader';
import { nextBytes, type StreamedMember } from './member';

export async function* streamTar(reader: ByteReader, name: string): AsyncGenerator<StreamedMember> {
  const fault = damaged(name, 'tar');
  for (let header = await reader.take(TAR_BLOCK); header[0]; header = await reader.take(TAR_BLOCK)) {
    const { path, size, isFile } = parseTarHeader(header);
    if (!(size >= 0)) throw fault;
    const content = nextBytes(reader, size, fault);
    if (isFile) yield { path, chunks: content() };
    await drain(content());
    await reader.take(Math.ceil(size / TAR_BLOCK) * TAR_BLOCK - size);
  }
  // A gzip stream around the archive has its checksum at the very end.
  await drain(blocksOf(reader));
}

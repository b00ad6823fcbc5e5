import type { VectorTable } from '../data/vectors/word-vectors';

export async function readVectorsFile(path: string, _needed: ReadonlySet<string>): Promise<VectorTable> {
  throw new Error(`${path}: the vector reader is not built yet.`);
}

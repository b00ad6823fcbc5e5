import type { Warning } from './dataset';

export interface Sentences {
  name: string;
  sentences: string[];
  warnings: Warning[];
}

/** Plain text, a sentence on each line. */
export async function readSentences(bytes: Uint8Array, name: string): Promise<Sentences> {
  const lines = new TextDecoder().decode(bytes).split(/\r\n|\r|\n/);
  return { name, sentences: lines.map((line) => line.trim()).filter(Boolean), warnings: [] };
}

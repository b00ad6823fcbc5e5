import { InputError } from '../base/errors';
import type { Dataset, Pair } from './dataset';
import type { ReadOptions } from './read-options';

export async function readDataset(bytes: Uint8Array, name: string, options: ReadOptions = {}): Promise<Dataset> {
  const lines = new TextDecoder(options.encoding).decode(bytes).split(/\r\n|\r|\n/);
  const pairs: Pair[] = [];
  if (lines[0].includes('#1 String')) {
    const labelled = lines[0].startsWith('Quality');
    for (const [label, , , first, second] of lines
      .slice(1)
      .filter(Boolean)
      .map((line) => line.split('\t'))) {
      const known = label === '1' ? 1 : 0;
      pairs.push({
        first: first.trim(),
        second: second.trim(),
        label: labelled ? known : null,
        score: null,
        set: null,
      });
    }
    return { name, format: 'tsv', pairs, warnings: [], threshold: null };
  }
  const threshold = options.threshold ?? 2;
  let reference = { first: '', set: '' };
  for (const [index, line] of lines.entries()) {
    const scored = /^(.*)#(\d)\s*$/.exec(line);
    if (!scored) reference = { first: line.trim(), set: String(index) };
    else
      pairs.push({ ...reference, second: scored[1].trim(), score: +scored[2], label: +scored[2] > threshold ? 1 : 0 });
  }
  if (pairs.length === 0) throw new InputError(`${name} holds no sentence pairs.`);
  return { name, format: 'blocks', pairs, warnings: [], threshold };
}

import type { Cell } from '../document';
import { createCell } from '../edit';

export function textCellOf(name: string, ...paragraphs: string[]): Cell<'text'> {
  return createCell('text', name, { markdown: paragraphs.join('\n\n') });
}

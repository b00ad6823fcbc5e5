import type { Cell } from '../document';
import { createCell } from '../edit';

export function startHereCells(): Cell[] {
  const data = createCell('data', 'Data');
  return [data, createCell('train', 'Train', {}, { data: [data] })];
}

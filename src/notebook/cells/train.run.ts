import type { CellEngine } from '../context';

export const trainEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'train'>;

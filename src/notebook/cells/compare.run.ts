import type { CellEngine } from '../context';

export const compareEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'compare'>;

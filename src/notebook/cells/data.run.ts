import type { CellEngine } from '../context';

export const dataEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'data'>;

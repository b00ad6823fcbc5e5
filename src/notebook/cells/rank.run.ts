import type { CellEngine } from '../context';

export const rankEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'rank'>;

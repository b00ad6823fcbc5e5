import type { CellEngine } from '../context';

export const vectorsEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'vectors'>;

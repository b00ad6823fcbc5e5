import type { CellEngine } from '../context';

export const exportEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'export'>;

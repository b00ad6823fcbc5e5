import type { CellEngine } from '../context';

export const evaluateEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'evaluate'>;

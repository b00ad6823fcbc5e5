import type { CellEngine } from '../context';

export const inspectEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'inspect'>;

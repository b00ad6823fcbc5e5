import type { CellEngine } from '../context';

export const probeEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'probe'>;

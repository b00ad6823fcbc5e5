import type { CellEngine } from '../context';

export const pretrainEngine = {
  run: () => Promise.reject(new Error('This cell cannot run yet.')),
  queries: {},
} satisfies CellEngine<'pretrain'>;

import type { CellEngine } from '../context';

export const textEngine = { run: async () => null, queries: {} } satisfies CellEngine<'text'>;

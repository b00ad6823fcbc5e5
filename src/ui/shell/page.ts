import { useSyncExternalStore } from 'react';

/** Pages are told apart by the hash, which needs nothing of a static host. */
export const BENCHMARK_HASH = '#benchmark';

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function usePage(): 'notebook' | 'benchmark' {
  return useSyncExternalStore(subscribe, () => (location.hash === BENCHMARK_HASH ? 'benchmark' : 'notebook'));
}

export function showNotebook(): void {
  if (location.hash) location.hash = '';
}

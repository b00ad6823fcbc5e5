// A Web Lock ends with the tab or worker that holds it, however that ends, so it tells the live from the interrupted.
// Plain HTTP has no locks. There, work goes ahead without them, and nothing counts as live.

const PREFIX = 'paraphrase-lab/';

function manager(): LockManager | undefined {
  return globalThis.navigator?.locks;
}

export async function withLock<T>(name: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const locks = manager();
  return locks ? await locks.request(PREFIX + name, { signal }, work) : work();
}

/** Resolves once the lock is held, and never lets go of it. */
export function holdForLife(name: string): Promise<void> {
  return new Promise((resolve) => {
    void withLock(name, undefined, () => new Promise(() => resolve()));
  });
}

/** Never resolves where there are no locks. */
export function whenReleased(name: string): Promise<void> {
  return manager() ? withLock(name, undefined, async () => {}) : new Promise(() => {});
}

export async function heldLocks(): Promise<Set<string>> {
  const { held = [] } = (await manager()?.query()) ?? {};
  return new Set(held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : [])));
}

export const RUN_LOCK = 'run/';

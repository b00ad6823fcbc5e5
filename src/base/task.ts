/** How a long job says where it is, and learns that it should stop. */
export interface Task<Progress> {
  signal?: AbortSignal;
  report?: (progress: Progress) => void;
}

/** Lets queued messages, such as a request to stop, be handled. Timers would be throttled in a hidden tab. */
export function yieldToEvents(): Promise<void> {
  if (typeof setImmediate === 'function') return new Promise((resolve) => setImmediate(resolve));
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function isCancellation(error: unknown): boolean {
  return (error as { name?: unknown } | null)?.name === 'AbortError';
}

import { type Remote, wrap } from 'comlink';
import type { BenchmarkService } from './benchmark.worker';

/** Gives the work a worker of its own, and ends that with it: so a stop is immediate, and frees the device. */
export async function withWorker<Result>(
  work: (service: Remote<BenchmarkService>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const worker = new Worker(new URL('./benchmark.worker.ts', import.meta.url), { type: 'module' });
  const ended = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new Error('The benchmark stopped unexpectedly. Reload the page.')));
    signal?.addEventListener('abort', () => reject(signal.reason));
  });
  try {
    return await Promise.race([work(wrap<BenchmarkService>(worker)), ended]);
  } finally {
    worker.terminate();
  }
}

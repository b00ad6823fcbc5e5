import { constants } from 'node:os';

let received: NodeJS.Signals = 'SIGINT';

/** The shell's convention: 128 plus the number of the signal. */
export function interruptedStatus(): number {
  return 128 + constants.signals[received];
}

/**
 * From now on Ctrl+C or SIGTERM aborts the returned signal, so that the work can save itself. A second Ctrl+C ends
 * the process at once, unless it is the echo of the first that npm passes on.
 */
export function watchForInterrupt(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      if (controller.signal.aborted && performance.now() - firstAt > 500) process.exit(interruptedStatus());
      if (controller.signal.aborted) return;
      received = name;
      firstAt = performance.now();
      controller.abort();
    });
  }
  return controller.signal;
}

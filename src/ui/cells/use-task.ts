import { useRef, useState } from 'react';
import { messageOf } from '../../base/errors';
import { isCancellation, type Task } from '../../base/task';
import type { CellProgress } from '../../notebook/context';

export interface TaskState {
  /** Null while nothing runs. */
  progress: CellProgress | null;
  error: string | null;
  /** Cancels the last piece of work, if it is still running. */
  start(message: string, work: (task: Task<CellProgress>) => Promise<unknown>): Promise<void>;
  cancel(): void;
  dismiss(): void;
}

/** Work that the user starts in a view, such as reading a file. `TaskStatus` shows it. */
export function useTask(): TaskState {
  const [progress, setProgress] = useState<CellProgress | null>(null);
  const [error, setError] = useState<string | null>(null);
  const current = useRef<AbortController | null>(null);

  function cancel(): void {
    current.current?.abort();
    current.current = null;
    setProgress(null);
  }

  async function start(message: string, work: (task: Task<CellProgress>) => Promise<unknown>): Promise<void> {
    cancel();
    const controller = new AbortController();
    current.current = controller;
    const isCurrent = (): boolean => current.current === controller;
    setError(null);
    setProgress({ message, fraction: null });
    try {
      await work({ signal: controller.signal, report: (next) => isCurrent() && setProgress(next) });
    } catch (failure) {
      if (isCurrent() && !isCancellation(failure)) setError(messageOf(failure));
    }
    if (!isCurrent()) return;
    current.current = null;
    setProgress(null);
  }

  return { progress, error, start, cancel, dismiss: () => setError(null) };
}

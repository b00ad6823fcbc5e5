import { type ReactNode, useEffect, useState } from 'react';
import { yieldToEvents } from '../../base/task';
import { useIsRunning } from './use-is-running';

let lastTurn: Promise<unknown> = Promise.resolve();

async function afterNextFrame(): Promise<void> {
  await new Promise(requestAnimationFrame);
  await yieldToEvents();
}

/**
 * While a cell runs, these parts of a new output appear one after another.
 * React can draw in slices, but the browser lays out all that is new in one task, which would block the page.
 */
export function InTurn({ children }: { children: ReactNode }): ReactNode {
  const isRunning = useIsRunning();
  const [isDue, setDue] = useState(!isRunning);
  if (!isRunning && !isDue) setDue(true);

  useEffect(() => {
    if (isDue) return;
    // The second frame is for what a part draws once it knows its width.
    lastTurn = lastTurn
      .then(afterNextFrame)
      .then(afterNextFrame)
      .then(() => setDue(true));
  }, [isDue]);

  return isDue ? children : null;
}

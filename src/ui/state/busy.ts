import { create } from 'zustand';
import { useIsRunning } from '../figures/use-is-running';

const useRequests = create<{ open: number }>(() => ({ open: 0 }));

/** The page counts as busy from the click on, before the queue has the work, and whichever notebook is then open. */
export async function whileBusy(work: () => Promise<void>): Promise<void> {
  useRequests.setState(({ open }) => ({ open: open + 1 }));
  try {
    await work();
  } finally {
    useRequests.setState(({ open }) => ({ open: open - 1 }));
  }
}

export function useBusy(): boolean {
  const isRequested = useRequests(({ open }) => open > 0);
  const isQueued = useIsRunning();
  return isRequested || isQueued;
}

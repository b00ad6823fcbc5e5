import { create } from 'zustand';
import { useLab } from './lab';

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
  const isQueued = useLab(({ activities }) =>
    [...activities.values()].some(({ state }) => state === 'running' || state === 'queued'),
  );
  return isRequested || isQueued;
}

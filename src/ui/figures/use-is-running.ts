import { useLab } from '../state/lab';

/** Whether any cell of the open notebook is running or about to. */
export function useIsRunning(): boolean {
  return useLab(({ activities }) =>
    [...activities.values()].some(({ state }) => state === 'running' || state === 'queued'),
  );
}

import type { Activity, LabState } from '../../worker/lab-state';

export function isUnderWay(activity: Activity | undefined): boolean {
  return activity?.state === 'running' || activity?.state === 'queued';
}

export function isBusy(state: LabState): boolean {
  return [...state.activities.values()].some(isUnderWay);
}

import type { Lab } from './lab-state';

/** Opens the last notebook, or *Start here* on a first visit. */
export function openLab(): Promise<Lab> {
  return Promise.reject(new Error('The lab cannot open yet.'));
}

import { hashValue } from '../../base/hash';
import type { Job } from './job';

/** Names and titles are left out, so renaming a file or a variant trains nothing again. */
export function experimentId({ model, settings, splits, vectors, init, text, readsAllSplits }: Job): string {
  const records = [splits, vectors, init, ...text].map((ref) => ref?.recordId ?? null);
  return hashValue({ model, settings, records, readsAllSplits });
}

export function jobId(job: Job): string {
  return hashValue([experimentId(job), job.seed, job.fold]);
}

export function resultId(id: string): string {
  return `run/${id}`;
}

export function checkpointId(id: string): string {
  return `checkpoint/${id}`;
}

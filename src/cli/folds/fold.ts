import type { Backend } from '../../backends/backend';
import type { Metrics } from '../../stats/score-logits';
import { type Job, runJob } from '../../training/jobs';
import type { TrainingData } from '../../training/request';

/** All that `cross-validate` keeps of a fold. Its weights stay in the thread that trained them. */
export interface FoldResult {
  metrics: Metrics;
  warnings: string[];
}

export interface FoldTask {
  backend: Backend;
  signal?: AbortSignal;
  /** Hears how far the fold's current stage is, from 0 to 1. */
  advance(fraction: number): void;
}

export async function runFold(job: Job, data: TrainingData, { advance, ...task }: FoldTask): Promise<FoldResult> {
  const { trained, heldOut } = await runJob(job, data, { ...task, report: ({ fraction }) => advance(fraction) });
  if (!heldOut) throw new Error('This job is not a fold.');
  return { metrics: heldOut.metrics, warnings: trained.config.warnings };
}

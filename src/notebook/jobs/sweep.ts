import { InputError, isInputError } from '../../base/errors';
import { isCancellation, type Task } from '../../base/task';
import type { TrainProgress } from '../../training/history';
import type { CellProgress } from '../context';
import type { Job, JobProgress, JobResult } from './job';

export interface PlannedJob {
  id: string;
  job: Job;
  /** Not null for a job that finished earlier. */
  result: JobResult | null;
}

/** Gives a result for each job, or null for those that a stop cut short. */
export type JobRunner = (jobs: PlannedJob[]) => Promise<(JobResult | null)[]>;

/** A place that trains one job at a time: a worker, or this thread. */
export type Lane = (job: Job, task: Required<Task<TrainProgress>>) => Promise<JobResult>;

function finishedProgress({ history }: JobResult): TrainProgress | null {
  const last = history.at(-1);
  if (!last) return null;
  const epochs = last.epochs.length;
  return { stage: last.name, epoch: epochs, epochs, fraction: 1, examplesPerSecond: null, secondsLeft: null, history };
}

function summarise(jobs: JobProgress[]): CellProgress {
  const done = jobs.filter(({ state }) => state === 'done').length;
  const begun = jobs.reduce((sum, { state, training }) => sum + (state === 'running' ? (training?.fraction ?? 0) : 0), 0);
  const [{ training }] = jobs;
  const single = training ? `Epoch ${training.epoch} of ${training.epochs}` : 'Preparing';
  const message = jobs.length > 1 ? `${done} of ${jobs.length} runs finished` : single;
  return { message, fraction: (done + begun) / jobs.length, jobs: [...jobs] };
}

/** Hands the jobs out in order. The first failure stops the other lanes, which save their checkpoints, and is thrown. */
export async function runSweep(
  planned: readonly PlannedJob[],
  lanes: readonly Lane[],
  task: Required<Task<CellProgress>>,
): Promise<(JobResult | null)[]> {
  const results = planned.map(({ result }) => result);
  const waiting = [...results.keys()].filter((index) => results[index] === null);
  const progress = planned.map(
    ({ id, job, result }): JobProgress => ({
      id,
      title: job.title,
      state: result ? 'done' : 'waiting',
      training: result && finishedProgress(result),
    }),
  );
  const failure = new AbortController();
  const signal = AbortSignal.any([task.signal, failure.signal]);
  const errors: unknown[] = [];

  function update(index: number, change: Partial<JobProgress>): void {
    progress[index] = { ...progress[index], ...change };
    task.report(summarise(progress));
  }

  async function work(lane: Lane): Promise<void> {
    while (!signal.aborted) {
      const index = waiting.shift();
      if (index === undefined) return;
      const { job } = planned[index];
      update(index, { state: 'running' });
      try {
        const result = await lane(job, { signal, report: (training) => update(index, { training }) });
        results[index] = result;
        update(index, { state: 'done', training: finishedProgress(result) });
      } catch (error) {
        if (signal.aborted && isCancellation(error)) return;
        errors.push(isInputError(error) && planned.length > 1 ? new InputError(`${job.title}: ${error.message}`) : error);
        failure.abort();
      }
    }
  }

  await Promise.all(lanes.map(work));
  if (errors.length > 0) throw errors[0];
  return results;
}

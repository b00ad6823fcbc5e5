import { isCancellation } from '../base/task';

/** Where jobs run: this thread, or a pool of workers. */
export interface Runner<Job, Result> {
  /** How many jobs may run at once. */
  lanes: number;
  /** A lane, from 0, is given one job at a time. Rejects once `signal` is aborted. */
  run(job: Job, lane: number, signal: AbortSignal): Promise<Result>;
}

export interface SweepOutcome<Job, Result> {
  /** In the jobs' order, whatever order they finished in. */
  finished: { job: Job; result: Result }[];
  stopped: boolean;
  /** The first failure, which stopped the other jobs. */
  failure: { job: Job; error: unknown } | null;
}

/** Runs independent jobs. It never rejects: neither stopping nor a failure loses the runs that have finished. */
export async function runSweep<Job, Result>(
  jobs: readonly Job[],
  runner: Runner<Job, Result>,
  signal?: AbortSignal,
): Promise<SweepOutcome<Job, Result>> {
  const failed = new AbortController();
  const stop = signal ? AbortSignal.any([signal, failed.signal]) : failed.signal;
  const waiting = [...jobs.entries()];
  const done: { index: number; job: Job; result: Result }[] = [];
  let failure: SweepOutcome<Job, Result>['failure'] = null;

  async function work(lane: number): Promise<void> {
    for (let next = waiting.shift(); next && !stop.aborted; next = waiting.shift()) {
      const [index, job] = next;
      try {
        done.push({ index, job, result: await runner.run(job, lane, stop) });
      } catch (error) {
        if (!isCancellation(error)) failure ??= { job, error };
        failed.abort();
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(runner.lanes, jobs.length) }, (_, lane) => work(lane)));
  const finished = done.sort((a, b) => a.index - b.index).map(({ job, result }) => ({ job, result }));
  return { finished, stopped: finished.length < jobs.length, failure };
}

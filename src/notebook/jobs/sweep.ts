import { InputError, isInputError } from '../../base/errors';
import type { Task } from '../../base/task';
import type { TrainProgress } from '../../training/history';
import { throttle } from '../../training/pace';
import { runSweep } from '../../training/sweep';
import type { CellProgress } from '../context';
import type { Job, JobProgress, JobResult } from './job';

/** While every core trains, each redraw of the page is taken from a run. */
const PARALLEL_REPORT_MILLISECONDS = 1000;

export interface PlannedJob {
  id: string;
  job: Job;
  /** Not null for a job that finished earlier. */
  result: JobResult | null;
}

/** Gives a result for each job, or null for those that a stop cut short. */
export type JobRunner = (jobs: PlannedJob[]) => Promise<(JobResult | null)[]>;

/** Places that each train one job at a time: a pool's workers, or this thread. */
export interface Lanes {
  count: number;
  train(job: Job, lane: number, task: Required<Task<TrainProgress>>): Promise<JobResult>;
}

function finishedProgress({ history }: JobResult): TrainProgress | null {
  const last = history.at(-1);
  if (!last) return null;
  const epochs = last.epochs.length;
  return { stage: last.name, epoch: epochs, epochs, fraction: 1, examplesPerSecond: null, secondsLeft: null, history };
}

function summarise(jobs: JobProgress[]): CellProgress {
  const done = jobs.filter(({ state }) => state === 'done').length;
  const begun = jobs.reduce(
    (sum, { state, training }) => sum + (state === 'running' ? (training?.fraction ?? 0) : 0),
    0,
  );
  const [{ training }] = jobs;
  const single = training ? `Epoch ${training.epoch} of ${training.epochs}` : 'Preparing';
  const message = jobs.length > 1 ? `${done} of ${jobs.length} runs finished` : single;
  return { message, fraction: (done + begun) / jobs.length, jobs: [...jobs] };
}

/** Trains the unfinished jobs and reports on all. The first failure stops the rest, which save their checkpoints. */
export async function trainJobs(
  planned: readonly PlannedJob[],
  lanes: Lanes,
  task: Required<Task<CellProgress>>,
): Promise<(JobResult | null)[]> {
  const results = planned.map(({ result }) => result);
  const progress = planned.map(
    ({ id, job, result }): JobProgress => ({
      id,
      title: job.title,
      state: result ? 'done' : 'waiting',
      training: result && finishedProgress(result),
    }),
  );

  const waiting = [...results.keys()].filter((index) => results[index] === null);
  const isReportDue = throttle(PARALLEL_REPORT_MILLISECONDS);

  function update(index: number, change: Partial<JobProgress>): void {
    const isMoreOfTheSame = lanes.count > 1 && waiting.length > 1 && !change.state && progress[index].training !== null;
    progress[index] = { ...progress[index], ...change };
    if (!isMoreOfTheSame || isReportDue()) task.report(summarise(progress));
  }

  async function run(index: number, lane: number, signal: AbortSignal): Promise<void> {
    update(index, { state: 'running' });
    const report = (training: TrainProgress): void => update(index, { training });
    const result = await lanes.train(planned[index].job, lane, { signal, report });
    results[index] = result;
    update(index, { state: 'done', training: finishedProgress(result) });
  }

  const { failure } = await runSweep(waiting, { lanes: lanes.count, run }, task.signal);
  if (!failure) return results;
  if (!isInputError(failure.error) || planned.length === 1) throw failure.error;
  throw new InputError(`${planned[failure.job].job.title}: ${failure.error.message}`);
}

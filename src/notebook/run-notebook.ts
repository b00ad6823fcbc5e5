import { InputError, isInputError } from '../base/errors';
import type { CellProgress, Workbench } from './context';
import type { Notebook } from './document';
import { type Lanes, trainJobs } from './jobs/sweep';
import { trainJob } from './jobs/train-job';
import type { CellResult } from './output';
import { type CellTask, planAll } from './plan';
import { loadOutputs, noteResults, resultsOf } from './results';
import { runCell } from './run-cell';

export interface NotebookRun {
  /** With the new outputs in its history, and their uses of a test split. */
  notebook: Notebook;
  results: Map<string, CellResult>;
}

export interface NotebookControls {
  signal: AbortSignal;
  /** Hears of each cell as it starts, and gives the listener for its progress. */
  start(task: CellTask): (progress: CellProgress) => void;
}

/** Run all, on this thread: every cell that is not fresh, in order. The first failure ends it, and names its cell. */
export async function runNotebook(
  notebook: Notebook,
  workbench: Workbench,
  { signal, start }: NotebookControls,
): Promise<NotebookRun> {
  const readResults = async (): Promise<NotebookRun['results']> =>
    resultsOf(notebook, await loadOutputs(notebook, workbench.store));
  const lanes: Lanes = { count: 1, train: (job, _lane, task) => trainJob(job, workbench, task) };
  for (const task of planAll(notebook, await readResults())) {
    const controls = { signal, report: start(task) };
    try {
      await runCell(task, workbench, controls, (jobs) => trainJobs(jobs, lanes, controls));
    } catch (error) {
      throw isInputError(error) ? new InputError(`Cell "${task.name}": ${error.message}`) : error;
    }
    signal.throwIfAborted();
  }
  const results = await readResults();
  return { notebook: noteResults(notebook, results), results };
}

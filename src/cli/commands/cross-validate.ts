import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../../base/errors';
import type { Metrics } from '../../stats/score-logits';
import { summariseFolds } from '../../training/cross-validation';
import { type Job, planSweep } from '../../training/jobs';
import { type Runner, runSweep } from '../../training/sweep';
import { PRETRAINING_MODEL } from '../../training/trained-model';
import { describeBackend, startNodeBackend } from '../backend';
import { withReadOptions } from '../data-file';
import type { FoldResult } from '../fold';
import { localRunner, threadRunner } from '../fold-runner';
import { watchForInterrupt } from '../interrupt';
import { metricsTable } from '../metrics-table';
import { type RecipeOptions, recipeOf, wholeNumber, withModelOptions, withRecipeOptions } from '../options';
import { bar, percent } from '../progress';
import { note, print, printJson, showStatus, warn } from '../terminal';
import { readTrainingFiles, type TrainingFiles } from '../training-files';

/** Each thread holds the vectors and a model, so more than this many must be asked for. */
const MOST_THREADS_BY_DEFAULT = 8;

interface Options extends RecipeOptions, TrainingFiles {
  model: string;
  folds: number;
  threads?: number;
  json?: boolean;
}

const foldName = ({ fold }: Job): string => `fold ${(fold?.index ?? 0) + 1}`;

/** Says when a fold ends, and gives each distinct warning once. */
function announcing(runner: Runner<Job, FoldResult>): Runner<Job, FoldResult> {
  const warned = new Set<string>();
  return {
    lanes: runner.lanes,
    async run(job, lane, signal) {
      const result = await runner.run(job, lane, signal);
      for (const warning of result.warnings) {
        if (!warned.has(warning)) warn(`${foldName(job)}: ${warning}`);
        warned.add(warning);
      }
      note(`${foldName(job)}/${job.fold?.count}: accuracy ${percent(result.metrics.accuracy)}`);
      return result;
    },
  };
}

function createSweepBar(jobs: number): (job: Job, fraction: number) => void {
  const fractions = new Map<Job, number>();
  return (job, fraction) => {
    fractions.set(job, fraction);
    const total = [...fractions.values()].reduce((sum, value) => sum + value, 0);
    showStatus(`${jobs} folds ${bar(total / jobs)}`);
  };
}

function printFolds(rows: [name: string, metrics: Metrics][], { json, folds }: Options): void {
  const summary = summariseFolds(rows.map(([, metrics]) => metrics));
  const isWhole = rows.length === folds;
  if (!isWhole) warn(`Only ${rows.length} of ${folds} folds finished, and the result is of those alone.`);
  if (json) printJson(isWhole ? summary : { ...summary, stopped: true });
  else print(metricsTable([...rows, ['mean', summary]]));
}

async function crossValidate(options: Options): Promise<void> {
  const { model, folds } = options;
  if (model === PRETRAINING_MODEL) throw new InputError(`${model} scores no pairs, so it cannot be cross-validated.`);
  const { seed, ...recipe } = recipeOf(model, options);
  const data = await readTrainingFiles(options);
  const jobs = planSweep({ variants: [{ ...recipe, name: model }], seeds: [seed], folds }, data.train);
  const backend = await startNodeBackend(options.backend);
  note(describeBackend(backend));

  const threads = options.threads ?? Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT);
  const advance = createSweepBar(jobs.length);
  // Threads would only queue for the one GPU.
  const isThreaded = threads > 1 && backend.info.name === 'cpu';
  const runner = isThreaded ? threadRunner(data, threads, advance) : localRunner(data, backend, advance);
  const signal = watchForInterrupt();
  const { finished, stopped, failure } = await runSweep(jobs, announcing(runner), signal);

  const rows = finished.map(({ job, result }): [string, Metrics] => [foldName(job), result.metrics]);
  if (rows.length > 0) printFolds(rows, options);
  if (failure) throw failure.error;
  if (stopped) signal.throwIfAborted();
}

export function addCrossValidateCommand(program: Command): void {
  const command = program.command('cross-validate').description('train and score a model on folds of one file');
  withModelOptions(command)
    .option('--folds <n>', 'the number of folds; a ranking set is never divided', wholeNumber(2), 10)
    .option('--threads <n>', 'folds to train at once on the CPU (default: the cores, up to 8)', wholeNumber(1, 256))
    .option('--json', 'print the result as JSON');
  withReadOptions(withRecipeOptions(command)).action(crossValidate);
}

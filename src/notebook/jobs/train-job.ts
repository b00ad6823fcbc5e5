import { hashValue } from '../../base/hash';
import type { Task } from '../../base/task';
import { APP_VERSION } from '../../base/version';
import type { Checkpoint } from '../../training/checkpoint';
import type { TrainProgress } from '../../training/history';
import { leakWarning } from '../../training/init';
import { type JobResult as Outcome, runJob } from '../../training/jobs';
import { cutShortWarning, predictOnce } from '../../training/predictor';
import type { TrainingData } from '../../training/request';
import { PRETRAINING_MODEL } from '../../training/trained-model';
import type { Workbench } from '../context';
import { checkpointId, experimentId, jobId, resultId } from './identity';
import type { Job, JobResult, RunLogits, Splits, StoredModel } from './job';

interface SavedCheckpoint {
  /** Of what can differ between two runs of one job. A checkpoint with another stamp does not fit. */
  stamp: string;
  checkpoint: Checkpoint;
  seconds: number;
}

async function dataOf(job: Job, splits: Splits, workbench: Workbench): Promise<TrainingData> {
  const added = (await Promise.all(job.text.map(workbench.read))).flat();
  const heldOut = job.readsAllSplits ? [...splits.dev, ...splits.test] : [];
  return {
    train: splits.train,
    dev: splits.dev,
    text: [...added, ...heldOut.flatMap(({ first, second }) => [first, second])],
    ...job.credit,
    vectors: await workbench.vectors(job.vectors),
    init: job.init ? await workbench.read(job.init) : undefined,
  };
}

/** A fold scores only its held-out pairs, and pretraining scores nothing. */
async function logitsOf(job: Job, outcome: Outcome, splits: Splits, workbench: Workbench): Promise<RunLogits> {
  const { trained, heldOut } = outcome;
  const none = { dev: new Float32Array(), test: new Float32Array(), heldOut: null };
  if (heldOut) return { ...none, heldOut: { indices: Int32Array.from(heldOut.indices), logits: heldOut.logits } };
  const pairs = [...splits.dev, ...splits.test];
  if (job.model === PRETRAINING_MODEL || pairs.length === 0) return none;
  const all = await predictOnce(
    trained.weights,
    pairs,
    await workbench.backend(),
    await workbench.vectors(job.vectors),
  );
  return { dev: all.subarray(0, splits.dev.length), test: all.subarray(splits.dev.length), heldOut: null };
}

/** Trains one job from its last checkpoint, if it has one. Its result is stored last, as the mark of a finished job. */
export async function trainJob(job: Job, workbench: Workbench, task: Task<TrainProgress>): Promise<JobResult> {
  const { store } = workbench;
  const id = jobId(job);
  const finished = await store.get<JobResult>(resultId(id));
  if (finished) return finished;

  const backend = await workbench.backend();
  const splits = await workbench.read(job.splits);
  const data = await dataOf(job, splits, workbench);
  const stamp = hashValue([APP_VERSION, data.init?.config ?? null]);
  const stored = await store.get<SavedCheckpoint>(checkpointId(id));
  const saved = stored?.stamp === stamp ? stored : undefined;
  const start = performance.now();
  const secondsSoFar = (): number => (saved?.seconds ?? 0) + (performance.now() - start) / 1000;
  const name = job.title;

  async function saveCheckpoint(checkpoint: Checkpoint): Promise<void> {
    const value: SavedCheckpoint = { stamp, checkpoint, seconds: secondsSoFar() };
    await store.put({ id: checkpointId(id), kind: 'checkpoint', name }, value);
  }

  const options = { ...task, backend, resume: saved?.checkpoint, saveCheckpoint };
  const outcome = await runJob({ ...job, variant: name }, data, options);
  const { config } = outcome.trained;
  const model: StoredModel = { ...outcome.trained, vectors: job.vectors, imported: false };
  const logits = await logitsOf(job, outcome, splits, workbench);
  const leak = data.init && leakWarning(data.init, splits.train, splits.test, 'test');
  const cutShort = !job.fold && cutShortWarning(model.weights, splits.test);
  const testWarnings = [leak, cutShort && `In the test pairs: ${cutShort}`].filter((text) => typeof text === 'string');
  const result: JobResult = {
    id,
    record: { recordId: resultId(id), name },
    model: job.model,
    settings: config.settings,
    seed: job.seed,
    fold: job.fold?.index ?? null,
    experiment: experimentId(job),
    weights: await store.put({ id: `model/${id}`, kind: 'model', name }, model),
    logits: await store.put({ id: `logits/${id}`, kind: 'result', name }, logits),
    history: config.history,
    dev: config.metrics.dev,
    heldOut: outcome.heldOut?.metrics ?? null,
    seconds: secondsSoFar(),
    backend: backend.info,
    warnings: [...config.warnings, ...testWarnings],
  };
  await store.put({ id: resultId(id), kind: 'result', name }, result);
  await store.delete(checkpointId(id));
  return result;
}

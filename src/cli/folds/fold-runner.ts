import { on } from 'node:events';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { Backend } from '../../backends/backend';
import { InputError } from '../../base/errors';
import type { Job } from '../../training/jobs';
import type { TrainingData } from '../../training/request';
import type { Runner } from '../../training/sweep';
import { type FoldResult, runFold } from './fold';
import type { FoldMessage } from './fold-worker';

/** An entry of the Node build, which puts all its files in one folder. */
const WORKER_FILE = join(dirname(fileURLToPath(import.meta.url)), 'fold-worker.js');

type Advance = (job: Job, fraction: number) => void;

export function localRunner(data: TrainingData, backend: Backend, advance: Advance): Runner<Job, FoldResult> {
  return {
    lanes: 1,
    run: (job, _lane, signal) => runFold(job, data, { backend, signal, advance: (fraction) => advance(job, fraction) }),
  };
}

/** Each lane is a thread with its own CPU back end and its own copy of the data. They end with the process. */
export function threadRunner(data: TrainingData, lanes: number, advance: Advance): Runner<Job, FoldResult> {
  const workers: Worker[] = [];
  return {
    lanes,
    async run(job, lane, signal) {
      workers[lane] ??= new Worker(WORKER_FILE, { workerData: data });
      workers[lane].postMessage(job);
      for await (const [message] of on(workers[lane], 'message', { signal }) as AsyncIterable<[FoldMessage]>) {
        if (message.kind === 'result') return message.result;
        if (message.kind === 'failure') throw new (message.isInput ? InputError : Error)(message.message);
        advance(job, message.fraction);
      }
      throw new Error('A worker thread ended without a result.');
    },
  };
}

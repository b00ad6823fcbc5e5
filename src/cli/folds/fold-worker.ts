import { parentPort, workerData } from 'node:worker_threads';
import { startBackend } from '../../backends/start';
import { isInputError, messageOf } from '../../base/errors';
import type { Job } from '../../training/jobs';
import { type FoldResult, runFold } from './fold';

export type FoldMessage =
  | { kind: 'progress'; fraction: number }
  | { kind: 'result'; result: FoldResult }
  | { kind: 'failure'; message: string; isInput: boolean };

const send = (message: FoldMessage): void => parentPort?.postMessage(message);
const starting = startBackend('cpu', undefined);

parentPort?.on('message', async (job: Job) => {
  try {
    const advance = (fraction: number): void => send({ kind: 'progress', fraction });
    send({ kind: 'result', result: await runFold(job, workerData, { backend: await starting, advance }) });
  } catch (error) {
    send({ kind: 'failure', message: messageOf(error), isInput: isInputError(error) });
  }
});

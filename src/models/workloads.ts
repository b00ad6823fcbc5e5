import { acnnLstmWorkloads } from './acnn-lstm/workload';
import { biCnnMiWorkloads } from './bi-cnn-mi/workload';
import { cnnLmWorkloads } from './cnn-lm/workload';
import type { NetworkWorkloads } from './network/workload';

/** The networks that run on the back ends' kernels. */
export const NETWORKS: readonly NetworkWorkloads[] = [biCnnMiWorkloads, cnnLmWorkloads, acnnLstmWorkloads];

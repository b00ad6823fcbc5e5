import { acnnLstmStock } from './acnn-lstm/workload.stock';
import { biCnnMiStock } from './bi-cnn-mi/workload.stock';
import { cnnLmStock } from './cnn-lm/workload.stock';
import type { Workload, WorkloadData } from './network/workload';

/** The same steps as `NETWORKS`, in stock operations on TensorFlow.js's current back end. The app never loads them. */
export const STOCK_NETWORKS: Record<string, (data: WorkloadData) => Workload> = {
  'bi-cnn-mi': biCnnMiStock,
  'cnn-lm': cnnLmStock,
  'acnn-lstm': acnnLstmStock,
};

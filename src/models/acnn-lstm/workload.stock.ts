import * as tf from '@tensorflow/tfjs';
import { adam } from '../../ops/adam/adam.stock';
import { logisticLoss } from '../../ops/logistic-loss/logistic-loss.stock';
import {
  WORKLOAD_DIMENSIONS,
  WORKLOAD_SEED,
  type Workload,
  type WorkloadData,
  workloadBatches,
  workloadEmbedding,
} from '../network/workload';
import { currentValues, namedGradients, stockWeights, stockWorkload } from '../network/workload.stock';
import { dropoutKey } from './network';
import { rank } from './network.stock';
import { initialRankerWeights } from './weights';
import { SETTINGS } from './workload';

export function acnnLstmStock({ pairs, words }: WorkloadData): Workload {
  const table = workloadEmbedding(words);
  const embedding = tf.tensor(table.values, table.shape);
  const weights = stockWeights(initialRankerWeights(WORKLOAD_DIMENSIONS, SETTINGS, WORKLOAD_SEED), 0);
  const means = Object.values(weights).map(({ squares }) => tf.tidy(() => tf.variable(tf.zerosLike(squares))));
  let step = 0;

  return stockWorkload(workloadBatches(pairs, SETTINGS.batchSize), [embedding, weights, means], (batch) => {
    const labels = tf.tensor1d(batch.map(({ label }) => label));
    const keyOf = (layer: string): number => dropoutKey(WORKLOAD_SEED, step, layer);
    const { loss, gradients } = namedGradients(currentValues(weights), (current) =>
      logisticLoss(rank(embedding, current, batch, SETTINGS, keyOf), labels),
    );
    for (const [index, [name, weight]] of Object.entries(weights).entries()) {
      adam({ ...weight, means: means[index] }, gradients[name], SETTINGS.rate, step);
    }
    step++;
    return loss;
  });
}

import * as tf from '@tensorflow/tfjs';
import { adagrad, sparseAdagrad } from '../../ops/adagrad/adagrad.stock';
import { interact } from '../../ops/interaction/interaction.stock';
import { lookup } from '../../ops/lookup/lookup.stock';
import { classifyPairs } from '../../ops/pair-classifier/pair-classifier.stock';
import { encode, paddedIds } from '../cnn-sm/cnn-sm.stock';
import { type Workload, type WorkloadData, workloadBatches, workloadEmbedding } from '../network/workload';
import { currentValues, namedGradients, stockWeights, stockWorkload } from '../network/workload.stock';
import { featureMapOf } from './features';
import { SETTINGS, workloadWeights } from './workload';

export function biCnnMiStock({ pairs, words }: WorkloadData): Workload {
  const variables = stockWeights({ embedding: workloadEmbedding(words), ...workloadWeights() }, 0);
  const { embedding, ...dense } = variables;
  const { levels: wanted } = featureMapOf(SETTINGS);

  return stockWorkload(workloadBatches(pairs, SETTINGS.batchSize), variables, (batch) => {
    const { ids, lengths } = paddedIds([...batch.map(({ first }) => first), ...batch.map(({ second }) => second)]);
    const vectors = lookup(embedding.values, ids);
    const labels = tf.tensor1d(batch.map(({ label }) => label));
    const { loss, gradients } = namedGradients({ ...currentValues(dense), rows: vectors.rows }, (weights) => {
      const levels = encode(weights, vectors.spread(weights.rows), lengths, SETTINGS);
      const grids = wanted.map(({ name, grid }) => interact(levels[name], grid, SETTINGS.beta));
      const orders = [grids, grids.map((grid) => grid.transpose([0, 1, 3, 2]))];
      const features = tf.stack(
        orders.map((order) =>
          tf.concat(
            order.map((grid) => grid.reshape([batch.length, -1])),
            1,
          ),
        ),
      );
      return classifyPairs(features, weights['classifier.weight'], weights['classifier.bias'], labels, false);
    });
    sparseAdagrad(embedding, vectors.distinct, gradients.rows, SETTINGS.embeddingRate);
    for (const [name, weight] of Object.entries(dense)) {
      const rate = name.startsWith('classifier.') ? SETTINGS.classifierRate : SETTINGS.filterRate;
      adagrad(weight, gradients[name], rate, SETTINGS.l2 / (2 * SETTINGS.batchSize));
    }
    return loss;
  });
}

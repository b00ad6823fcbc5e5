import { sizeOf } from '../../base/tensor';
import { sumOf } from '../../stats/numbers';
import type { EncodedPair } from '../network/examples';
import {
  type NetworkWorkloads,
  tunedWorkload,
  WORKLOAD_DIMENSIONS,
  WORKLOAD_SEED,
  workloadBatches,
  workloadEmbedding,
} from '../network/workload';
import { buildRanker, rankerTrainer } from './network';
import { acnnLstmSchema } from './settings';
import { initialRankerWeights, rankerLayouts } from './weights';

export const SETTINGS = { ...acnnLstmSchema.parse({}), length: 32 };

/** Two for each weight that is used, times three passes, or two where the input is frozen. */
function operationsOf(pairs: EncodedPair[]): number {
  const layouts = Object.entries(rankerLayouts(WORKLOAD_DIMENSIONS, SETTINGS));
  return sumOf(
    layouts.map(([name, { shape }]) => {
      const sentences = pairs.map((pair) =>
        pair[name.startsWith('first.') ? 'first' : 'second'].subarray(0, SETTINGS.length),
      );
      if (name.includes('bias')) return 0;
      if (name.includes('.conv.')) return 4 * sizeOf(shape) * new Set(sentences.flatMap((ids) => [...ids])).size;
      return (
        6 *
        sizeOf(shape) *
        (name.includes('.lstm.') ? sumOf(sentences.map(({ length }) => Math.ceil(length / 2))) : pairs.length)
      );
    }),
  );
}

export const acnnLstmWorkloads: NetworkWorkloads = {
  name: 'acnn-lstm',
  examplesPerStep: SETTINGS.batchSize,
  operations: operationsOf,
  tuned: (backend, { pairs, words }) =>
    tunedWorkload(backend, workloadBatches(pairs, SETTINGS.batchSize), async (graph) => {
      const embedding = workloadEmbedding(words);
      const network = buildRanker(graph, embedding.shape, SETTINGS.batchSize, SETTINGS);
      backend.write(network.table.values, embedding.values);
      network.weights.write(initialRankerWeights(WORKLOAD_DIMENSIONS, SETTINGS, WORKLOAD_SEED));
      const trainer = await rankerTrainer(graph, network, SETTINGS.rate, WORKLOAD_SEED);
      let step = 0;
      return { ...trainer, feed: (examples) => trainer.feed({ examples, step: step++ }) };
    }),
};

import { createRandom } from '../../base/random';
import { type Tensors, tensorOf } from '../../base/tensor';
import { sumOf } from '../../stats/numbers';
import { capacityFor, convolutionOperations, initialSentenceWeights, lengthsOf } from '../cnn-sm/cnn-sm';
import { type EncodedPair, sentenceLengths } from '../network/examples';
import {
  type NetworkWorkloads,
  tunedWorkload,
  WORKLOAD_DIMENSIONS,
  WORKLOAD_SEED,
  workloadBatches,
  workloadEmbedding,
} from '../network/workload';
import { featureMapOf } from './features';
import { buildPairNetwork, pairTrainer } from './network';
import { biCnnMiSchema } from './settings';

export const SETTINGS = biCnnMiSchema.parse({});

/** A classifier of zeros, as in real training, would pass no gradient down in the first step. */
export function workloadWeights(): Tensors {
  const { size } = featureMapOf(SETTINGS);
  const random = createRandom(WORKLOAD_SEED, 'classifier');
  return {
    ...initialSentenceWeights(WORKLOAD_DIMENSIONS, SETTINGS, WORKLOAD_SEED),
    'classifier.weight': tensorOf([1, size], () => (2 * random() - 1) / Math.sqrt(size)),
    'classifier.bias': tensorOf([1]),
  };
}

function operationsOf({ first, second }: EncodedPair): number {
  const [a, b] = [lengthsOf(first.length, SETTINGS), lengthsOf(second.length, SETTINGS)];
  // A distance takes three operations a row, and a pool's gradient four.
  const interactions = featureMapOf(SETTINGS).levels.map(
    ({ name, maps, grid, foldedBy }) =>
      (3 * a[name] * b[name] + 4 * grid * grid) * maps * (WORKLOAD_DIMENSIONS / foldedBy),
  );
  const convolutions = [first, second].map(({ length }) =>
    convolutionOperations(length, WORKLOAD_DIMENSIONS, SETTINGS),
  );
  return 3 * sumOf(convolutions) + sumOf(interactions);
}

export const biCnnMiWorkloads: NetworkWorkloads = {
  name: 'bi-cnn-mi',
  examplesPerStep: SETTINGS.batchSize,
  operations: (pairs) => sumOf(pairs.map(operationsOf)),
  tuned: (backend, { pairs, words }) =>
    tunedWorkload(backend, workloadBatches(pairs, SETTINGS.batchSize), (graph) => {
      const embedding = workloadEmbedding(words);
      const capacity = capacityFor(sentenceLengths(pairs), 2 * SETTINGS.batchSize);
      const network = buildPairNetwork(graph, embedding.shape, capacity, SETTINGS, featureMapOf(SETTINGS).mirror);
      backend.write(network.vectors.table.values, embedding.values);
      network.weights.write(workloadWeights());
      return pairTrainer(graph, network, SETTINGS);
    }),
};

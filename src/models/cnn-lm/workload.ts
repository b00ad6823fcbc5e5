import { createRandom } from '../../base/random';
import { sumOf } from '../../stats/numbers';
import { capacityFor, convolutionOperations } from '../cnn-sm/cnn-sm';
import {
  type NetworkWorkloads,
  tunedWorkload,
  WORKLOAD_DIMENSIONS,
  WORKLOAD_SEED,
  type WorkloadData,
  workloadBatches,
  workloadEmbedding,
} from '../network/workload';
import { buildLanguageNetwork, type LanguageBatch, languageTrainer } from './network';
import { initialLanguageWeights, initialTargets } from './pretrain';
import { cnnLmSchema } from './settings';

export const SETTINGS = cnnLmSchema.parse({});

/** Each pair's first sentence, with uniform noise. */
export function languageBatches({ pairs, words }: WorkloadData): LanguageBatch[] {
  const random = createRandom(WORKLOAD_SEED, 'noise');
  return workloadBatches(pairs, SETTINGS.batchSize).map((batch) => ({
    sentences: batch.map(({ first }) => first),
    noise: new Int32Array(batch.length * SETTINGS.noiseWords).map(() => 1 + Math.floor(random() * (words - 1))),
  }));
}

export function workloadTargets(words: number): Float32Array {
  return initialTargets(
    new Float64Array(words).fill(1 / words),
    WORKLOAD_DIMENSIONS,
    SETTINGS.noiseWords,
    WORKLOAD_SEED,
  );
}

function operationsOf(tokens: number): number {
  const { lnMaps, kTop, history, noiseWords } = SETTINGS;
  const inputs = (lnMaps * kTop * WORKLOAD_DIMENSIONS) / 4 + tokens * (history * WORKLOAD_DIMENSIONS + noiseWords + 1);
  return 3 * (convolutionOperations(tokens, WORKLOAD_DIMENSIONS, SETTINGS) + 2 * inputs * WORKLOAD_DIMENSIONS);
}

export const cnnLmWorkloads: NetworkWorkloads = {
  name: 'cnn-lm',
  examplesPerStep: SETTINGS.batchSize,
  operations: (pairs) => sumOf(pairs.map(({ first }) => operationsOf(first.length))),
  tuned: (backend, data) =>
    tunedWorkload(backend, languageBatches(data), (graph) => {
      const embedding = workloadEmbedding(data.words);
      const capacity = capacityFor(
        data.pairs.map(({ first }) => first.length),
        SETTINGS.batchSize,
      );
      const network = buildLanguageNetwork(graph, embedding.shape, capacity, SETTINGS);
      backend.write(network.inputs.table.values, embedding.values);
      backend.write(network.targets.table.values, workloadTargets(data.words));
      network.weights.write(initialLanguageWeights(WORKLOAD_DIMENSIONS, SETTINGS, WORKLOAD_SEED));
      return languageTrainer(graph, network, SETTINGS);
    }),
};

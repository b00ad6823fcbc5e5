import type { Backend, PassTime } from '../../backends/backend';
import { createRandom, normal } from '../../base/random';
import { type Tensor, tensorOf } from '../../base/tensor';
import type { Pair } from '../../data/dataset';
import { createGraph, type Graph } from '../../ops/graph';
import { inBatches } from './batches';
import { encodePair, type LabelledIds } from './examples';
import { type Trainer, takeLoss } from './stage';
import { createVocabulary } from './vocabulary';

export const WORKLOAD_DIMENSIONS = 100;
export const WORKLOAD_SEED = 1;

export interface WorkloadData {
  pairs: LabelledIds[];
  /** The size of the vocabulary, with the padding. */
  words: number;
}

/** Training steps with default settings, on fixed batches and weights, to be timed or compared. */
export interface Workload {
  /** Queues the forward pass, backward pass and update for batch `index`, counting round the batches. */
  step(index: number): void;
  /** Waits for the queued steps, and gives the sum of their losses. */
  takeLoss(): Promise<number>;
  dispose(): void;
}

export interface TunedWorkload extends Workload {
  profile(index: number): Promise<PassTime[]>;
  /** The weights and the optimiser's state. */
  state(): Promise<Float32Array[]>;
}

export interface NetworkWorkloads {
  name: string;
  examplesPerStep: number;
  /** Multiplications and additions that a step on these pairs needs, forward and backward, without padding. */
  operations(pairs: WorkloadData['pairs']): number;
  tuned(backend: Backend, data: WorkloadData): Promise<TunedWorkload>;
}

export function encodeWorkload(given: readonly Pair[]): WorkloadData {
  const vocabulary = createVocabulary();
  const pairs = given.map((pair) => encodePair(pair, vocabulary));
  return { pairs, words: vocabulary.words.length };
}

/** Whole batches in the file's order, or one short batch where there is no whole one. */
export function workloadBatches<T>(items: readonly T[], size: number): T[][] {
  return inBatches(items, size).filter((batch, index) => batch.length === size || index === 0);
}

/** Row 0 is the padding. */
export function workloadEmbedding(words: number): Tensor {
  const random = createRandom(WORKLOAD_SEED, 'embedding');
  return tensorOf([words, WORKLOAD_DIMENSIONS], (index) => (index < WORKLOAD_DIMENSIONS ? 0 : 0.25 * normal(random)));
}

export async function tunedWorkload<Batch>(
  backend: Backend,
  batches: Batch[],
  build: (graph: Graph) => Promise<Trainer<Batch>>,
): Promise<TunedWorkload> {
  const graph = createGraph(backend, true);
  const trainer = await build(graph);
  return {
    step(index) {
      trainer.feed(batches[index % batches.length]);
      trainer.step.run();
    },
    takeLoss: () => takeLoss(backend, trainer.loss),
    profile(index) {
      trainer.feed(batches[index % batches.length]);
      return trainer.step.profile();
    },
    state: () => Promise.all(Object.values(trainer.state).map(backend.read)),
    dispose: graph.dispose,
  };
}

import type { z } from 'zod';
import type { Backend } from '../backends/backend';
import type { Tensors } from '../base/tensor';
import type { Pair, SentencePair } from '../data/dataset';
import type { WordVectors } from '../data/vectors/word-vectors';
import type { Explanation } from './explanation';

export type SettingValue = number | boolean | string | number[] | string[] | null;
export type Settings = Record<string, SettingValue>;

/** What training leaves: plain data, which can be stored or sent to a worker. */
export interface ModelWeights {
  /** A name in the registry, or `cnn-lm`. */
  model: string;
  /** Every setting, resolved: one that was left to the data (null) now has its value. */
  settings: Settings;
  /** The words of the rows of `tensors.embedding`. Row 0 is the padding, `""`. */
  vocabulary: string[];
  /** Named and shaped as in docs/models.md. */
  tensors: Tensors;
  /** The names of sparse features, for the models that have them. */
  features?: string[];
}

export interface DevResult {
  loss: number;
  /** Null where the stage has no labels to get right. */
  accuracy: number | null;
}

/** One run of the training loop, such as pretraining. The loop owns epochs, progress, checkpoints and stopping. */
export interface Stage {
  /** Unique within a model's training: `pretrain`, `train`. */
  name: string;
  epochs: number;
  stepsPerEpoch: number;
  examplesPerEpoch: number;
  /** Queues one update. Its batch and randomness depend only on the seed and these two numbers, both from 0. */
  step(epoch: number, index: number): void;
  /** Waits for the queued steps, and gives the sum of their mean losses since the last call. */
  takeLoss(): Promise<number>;
  /** Where this exists, the loop leaves the stage at the epoch with the lowest dev loss. */
  evaluate?(): Promise<DevResult>;
  /** A copy of the weights and the optimiser's state. It fits only the same stage, on either back end. */
  save(): Promise<Tensors>;
  restore(state: Tensors): void;
}

export interface TrainContext<S extends Settings = Settings> {
  settings: S;
  seed: number;
  /** Labelled pairs of both classes. */
  train: Pair[];
  /** Labelled pairs, only for picking the epoch. May be empty; the last epoch is then the result. */
  dev: Pair[];
  /** Further unlabelled sentences for pretraining. */
  text: string[];
  vectors: WordVectors;
  /** A `cnn-lm` result to start from. */
  init?: ModelWeights;
  backend: Backend;
  /** The one training loop. On a resumed run `train` starts again, and this restores what each stage had reached. */
  run(stage: Stage): Promise<void>;
  /** Call often in long host-side work: it lets messages through, and throws once the run is stopped. */
  breathe(): Promise<void>;
  warn(message: string): void;
}

export interface Predictor {
  /** One logit for each pair. A sentence with no tokens or too many is an `InputError`. */
  predict(pairs: readonly SentencePair[]): Promise<Float32Array>;
  explain(pair: SentencePair): Promise<Explanation>;
  dispose(): void;
}

export interface Preset {
  name: string;
  title: string;
  settings: Settings;
}

export interface ModelDefinition<S extends Settings = Settings> {
  name: string;
  title: string;
  description: string;
  /**
   * A strict, flat object in which every key has a default and `.meta({ title, description })`.
   * The settings form, the command line's keys and all validation come from it.
   */
  schema: z.ZodObject & z.ZodType<S>;
  presets: Preset[];
  /** Whether it can start from a `cnn-lm` result. */
  takesInit: boolean;
  /** Keeps only the words that it read; `withWholeTable` adds the rest of the vectors. */
  train(context: TrainContext<S>): Promise<ModelWeights>;
  /** Turns a table's vector into this model's row of `embedding`, where the two differ. */
  embed?(vector: Float32Array): Float32Array;
  /** Every tensor that these weights must hold, so that an imported bundle can be checked. */
  shapes(weights: ModelWeights): Record<string, number[]>;
  /** Needs weights with the whole table. A word beyond their vocabulary gets its `unknownVector`. */
  load(weights: ModelWeights, backend: Backend): Promise<Predictor>;
}

import type { Backend, DeviceArray, Pass, Program } from '../../backends/backend';
import { createRandom, shuffled } from '../../base/random';
import type { Tensor } from '../../base/tensor';
import type { Update } from '../../ops/weights';
import { logLoss } from '../../stats/classification';
import { sumOf } from '../../stats/numbers';
import type { DevResult, Stage } from '../model';

/** A network with its optimiser, ready to take batches. */
export interface Trainer<Batch> {
  /** Uploads a batch. */
  feed(batch: Batch): void;
  /** Forward, backward and update. */
  step: Program;
  /** Each step adds its mean loss to these values' sum. */
  loss: DeviceArray;
  /** The weights and the optimiser's state. */
  state: Record<string, DeviceArray>;
}

export interface Schedule<Batch> {
  name: string;
  seed: number;
  epochs: number;
  examples: number;
  batchSize: number;
  /** False keeps the file's order in every epoch. */
  shuffle: boolean;
  /** `step` counts from 0 over all epochs. */
  batchOf(examples: number[], step: number): Batch;
  evaluate?(): Promise<DevResult>;
}

/** The passes and the state of several optimisers, with each one's arrays under its name. */
export function joinUpdates(updates: Record<string, Update>): {
  passes: Pass[];
  state: Record<string, DeviceArray>;
} {
  const arrays = Object.entries(updates).flatMap(([owner, { state }]) =>
    Object.entries(state).map(([name, array]) => [`${owner}.${name}`, array] as const),
  );
  return { passes: Object.values(updates).map(({ pass }) => pass), state: Object.fromEntries(arrays) };
}

/** Reads the sum, and starts it again from 0. */
export async function takeLoss(backend: Backend, loss: DeviceArray): Promise<number> {
  const reading = backend.read(loss);
  backend.write(loss, new Float32Array(loss.length));
  return sumOf(await reading);
}

export function networkStage<Batch>(backend: Backend, trainer: Trainer<Batch>, schedule: Schedule<Batch>): Stage {
  const { name, seed, epochs, examples, batchSize, evaluate } = schedule;
  const stepsPerEpoch = Math.ceil(examples / batchSize);
  const inFileOrder = Array.from({ length: examples }, (_, index) => index);
  let current = { epoch: -1, order: inFileOrder };

  return {
    name,
    epochs,
    stepsPerEpoch,
    examplesPerEpoch: examples,
    evaluate,
    step(epoch, index) {
      if (schedule.shuffle && current.epoch !== epoch) {
        current = { epoch, order: shuffled(inFileOrder, createRandom(seed, name, 'order', epoch)) };
      }
      const chosen = current.order.slice(index * batchSize, (index + 1) * batchSize);
      trainer.feed(schedule.batchOf(chosen, epoch * stepsPerEpoch + index));
      trainer.step.run();
    },
    takeLoss: () => takeLoss(backend, trainer.loss),
    async save() {
      const entries = Object.entries(trainer.state).map(
        async ([key, array]): Promise<[string, Tensor]> => [
          key,
          { shape: [array.length], values: await backend.read(array) },
        ],
      );
      return Object.fromEntries(await Promise.all(entries));
    },
    restore(state) {
      for (const [key, array] of Object.entries(trainer.state)) backend.write(array, state[key].values);
    },
  };
}

export function devResult(logits: ArrayLike<number>, labels: readonly number[]): DevResult {
  const right = labels.filter((label, index) => Number(logits[index] > 0) === label).length;
  return { loss: logLoss(logits, labels), accuracy: right / labels.length };
}

import { InputError } from '../base/errors';
import type { Tensors } from '../base/tensor';
import type { StageHistory } from './history';

/** Guessing costs 0.7 a pair, and under 20 a word in pretraining. */
const EXPLODED_LOSS = 100;

function allFinite(values: Float32Array): boolean {
  // Any NaN or infinity survives a sum, and float32 values cannot overflow one in float64.
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return Number.isFinite(sum);
}

/** The name of a tensor that holds a NaN or an infinity, if one does. */
export function findNonFinite(tensors: Tensors): string | undefined {
  return Object.keys(tensors).find((name) => !allFinite(tensors[name].values));
}

export function divergenceError(what: string, when: string, hasCheckpoint: boolean): InputError {
  return new InputError(
    `Training stopped: ${what} became NaN or infinite ${when}. ` +
      'The usual cause is a learning rate that is too high: try a tenth of it. ' +
      'If it happens at any rate, check the word vectors for huge values, or try the CPU back end.' +
      (hasCheckpoint ? ' The last good checkpoint is kept.' : ''),
  );
}

/** A loss can run away and still be finite. */
export function explosionWarning(history: readonly StageHistory[]): string | undefined {
  const loss = history.flatMap(({ epochs }) => epochs.at(-1)?.trainLoss ?? []).find((last) => last > EXPLODED_LOSS);
  return loss === undefined
    ? undefined
    : `The loss grew to ${loss.toPrecision(2)}. A learning rate is probably too high.`;
}

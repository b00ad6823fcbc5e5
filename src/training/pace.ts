import type { BackendInfo } from '../backends/backend';
import { yieldToEvents } from '../base/task';

const YIELD_MILLISECONDS = 50;
/** Training runs for at least this many times as long as its last checkpoint took, which caps their cost at 5%. */
const WORK_PER_CHECKPOINT = 20;
const MID_EPOCH_CHECKPOINT_MILLISECONDS = 15_000;

/**
 * Steps between two readings of the loss. A GPU sums losses in float32, so the sum depends on where it is cut, and
 * cutting by the clock would make the history unrepeatable. These counts give a GPU a few readbacks a second.
 * On the CPU a reading is free.
 */
export function stepsPerReading({ name, software }: BackendInfo): number {
  if (name === 'cpu') return 1;
  return software ? 4 : 32;
}

/** Gives a function that is true at most once in each period. */
export function throttle(milliseconds: number): () => boolean {
  let last = performance.now();
  return () => {
    if (performance.now() - last < milliseconds) return false;
    last = performance.now();
    return true;
  };
}

/** Gives a function that is cheap to call often, and now and then lets messages through. */
export function createYielder(): () => Promise<void> {
  const isDue = throttle(YIELD_MILLISECONDS);
  return async () => {
    if (isDue()) await yieldToEvents();
  };
}

export interface CheckpointTimer {
  isDue(atEpochEnd: boolean): boolean;
  time(save: () => Promise<void>): Promise<void>;
}

export function createCheckpointTimer(): CheckpointTimer {
  let last = performance.now();
  let cost = 0;
  return {
    isDue(atEpochEnd) {
      const least = Math.max(WORK_PER_CHECKPOINT * cost, atEpochEnd ? 0 : MID_EPOCH_CHECKPOINT_MILLISECONDS);
      return performance.now() - last >= least;
    },
    async time(save) {
      const start = performance.now();
      await save();
      last = performance.now();
      cost = last - start;
    },
  };
}

import { InputError } from '../../base/errors';
import { MAX_KEPT_VALUES } from './limits';

export interface KeptRows {
  add(vector: Float32Array): void;
  values(): Float32Array;
}

/** Below this many values (64 MB), a second copy does no harm. */
const SMALL = 2 ** 24;

/** A growing matrix that is never copied once it is large, since that would double the peak memory. */
export function createKeptRows(dimensions: number, mostRows: number, name: string): KeptRows {
  const capacity = Math.min(mostRows * dimensions, MAX_KEPT_VALUES);
  let values = new Float32Array(0);
  let length = 0;

  function grow(): void {
    if (length + dimensions > MAX_KEPT_VALUES) {
      const most = Math.floor(MAX_KEPT_VALUES / dimensions).toLocaleString('en');
      throw new InputError(`${name}: at most ${most} words of ${dimensions} dimensions fit in memory. Keep fewer.`);
    }
    const doubled = 2 * (length + dimensions);
    // Pages that are never written take no memory.
    const larger = new Float32Array(doubled < SMALL / 2 ? doubled : capacity);
    larger.set(values.subarray(0, length));
    values = larger;
  }

  return {
    add(vector) {
      if (length + dimensions > values.length) grow();
      values.set(vector, length);
      length += dimensions;
    },
    values: () => (length < Math.max(SMALL, values.length / 2) ? values.slice(0, length) : values.subarray(0, length)),
  };
}

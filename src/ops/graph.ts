// Axes, in every operation: B pairs, N sentences, T positions, M feature maps, D rows of a vector, W filter width.
// A row of D values is stored padded with zeros to a multiple of 4, which is one "lane group" on either back end.

import { type Backend, type Count, type DeviceArray, type Pass, roundUp } from '../backends/backend';

/** An operation's result, and the loss's gradient with respect to it. */
export interface Activation {
  values: DeviceArray;
  gradient: DeviceArray;
}

/**
 * A network is built once, with room for its largest batch, and then run for every batch.
 * Each operation allocates its result, adds its forward pass, and leaves a way to make its backward pass.
 */
export interface Graph {
  readonly backend: Backend;
  /** Zeros, released with the graph. */
  allocate(length: number): DeviceArray;
  activation(length: number): Activation;
  count(most: number): Count;
  setCount(count: Count, now: number): void;
  add(forward: Pass | undefined, backward?: () => Pass): void;
  /** While making a backward pass: whether an earlier one wrote this gradient, so that this one must add to it. */
  accumulates(activation: Activation): boolean;
  forward(): Pass[];
  backward(): Pass[];
  dispose(): void;
}

/** Without `trains`, no gradient takes any room. */
export function createGraph(backend: Backend, trains: boolean): Graph {
  const arrays: DeviceArray[] = [];
  const tape: { forward?: Pass; backward?: () => Pass }[] = [];
  const written = new Set<DeviceArray>();

  function allocate(length: number): DeviceArray {
    arrays.push(backend.allocate(length));
    return arrays[arrays.length - 1];
  }

  return {
    backend,
    allocate,
    activation: (length) => ({ values: allocate(length), gradient: allocate(trains ? length : 0) }),
    count: (most) => ({ now: 0, most, array: allocate(1) }),
    setCount(count, now) {
      if (now > count.most) throw new Error(`Expected a count of at most ${count.most} but got ${now}.`);
      if (now !== count.now) backend.write(count.array, Int32Array.of(now));
      count.now = now;
    },
    add: (forward, backward) => void tape.push({ forward, backward }),
    accumulates({ gradient }) {
      const earlier = written.has(gradient);
      written.add(gradient);
      return earlier;
    },
    forward: () => tape.flatMap(({ forward }) => forward ?? []),
    backward() {
      written.clear();
      return tape.toReversed().flatMap(({ backward }) => (backward ? [backward()] : []));
    },
    dispose() {
      for (const array of arrays.splice(0)) backend.release(array);
    },
  };
}

/** The words that a row of this many values takes. */
export function padded(rows: number): number {
  return roundUp(rows, 4);
}

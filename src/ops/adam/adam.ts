import type { Graph } from '../graph';
import type { Update, Weights } from '../weights';
import module from './adam.simd.ts?wasm';
import source from './adam.wgsl?raw';

export interface AdamUpdate extends Update {
  /** From 0. */
  setStep(step: number): void;
}

/** The rate over 1 − 0.9ᵗ, and 1 / √(1 − 0.999ᵗ), with t from 1. */
export function corrections(rate: number, step: number): [number, number] {
  return [rate / (1 - 0.9 ** (step + 1)), (1 - 0.999 ** (step + 1)) ** -0.5];
}

/** As PyTorch's, with its defaults: m += 0.1 (g − m); v += 0.001 (g² − v); w −= rate · m̂ / (√v̂ + 10⁻⁸). */
export function adam(graph: Graph, { values, gradient }: Weights, rate: number): AdamUpdate {
  const [means, squares, factors] = [graph.allocate(values.length), graph.allocate(values.length), graph.allocate(2)];
  const bindings = { values, means, squares, gradient, factors };
  return {
    pass: {
      name: 'adam',
      cpu: () => [{ module, entry: 'update', arguments: [...Object.values(bindings), 4 * values.length] }],
      gpu: () => [{ source, entry: 'update', constants: {}, bindings, invocations: () => values.length / 4 }],
    },
    state: { values, means, squares },
    setStep: (step) => graph.backend.write(factors, Float32Array.from(corrections(rate, step))),
  };
}

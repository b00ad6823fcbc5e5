import { type Count, type GpuCall, WORKGROUP } from '../../backends/backend';
import { type Activation, type Graph, padded } from '../graph';
import type { WeightLayout } from '../weights';
import module from './dense.simd.ts?wasm';
import source from './dense.wgsl?raw';

/** [rows, columns], with columns a multiple of 4. */
export interface Rows extends Activation {
  rows: Count;
  columns: number;
}

/** The side of the square of results that one workgroup makes. */
const TILE = 32;

/** A weight [outputs, inputs] lies as [padded inputs, padded outputs]. */
export function denseLayout(inputs: number, outputs: number): WeightLayout {
  const axes: WeightLayout['axes'] = [
    [outputs, 1],
    [inputs, padded(outputs)],
  ];
  return { shape: [outputs, inputs], axes, length: padded(inputs) * padded(outputs) };
}

function tiled(rows: number, columns: number): number {
  return Math.ceil(rows / TILE) * Math.ceil(columns / TILE) * WORKGROUP;
}

/** y = x · weightᵀ + bias: [rows, padded outputs]. */
export function dense(graph: Graph, x: Rows, outputs: number, weight: Activation, givenBias?: Activation): Rows {
  const { rows, columns: inputs } = x;
  const columns = padded(outputs);
  const y = graph.activation(rows.most * columns);
  const bias = givenBias ?? graph.activation(columns);
  const sizes = [rows, inputs, columns];
  const kernel = (entry: string, mode: number, accumulate = false) => ({
    source,
    entry,
    constants: { MODE: mode, LANES_IN: inputs / 4, LANES_OUT: columns / 4, ACCUMULATE: accumulate },
  });

  graph.add(
    {
      name: 'dense',
      cpu: () => [{ module, entry: 'forward', arguments: [x.values, weight.values, bias.values, y.values, ...sizes] }],
      gpu: (): GpuCall[] => [
        {
          ...kernel('forward', 0),
          bindings: { rows, a: x.values, b: weight.values, bias: bias.values, result: y.values },
          invocations: () => tiled(rows.now, columns),
        },
      ],
    },
    () => {
      const accumulate = graph.accumulates(x);
      const gradients = [y.gradient, x.gradient, weight.gradient, bias.gradient, Number(accumulate)];
      return {
        name: 'dense gradient',
        cpu: () => [
          {
            module,
            entry: 'backward',
            arguments: [x.values, weight.values, ...gradients, ...sizes, graph.allocate(inputs * columns)],
          },
        ],
        gpu: (): GpuCall[] => [
          {
            ...kernel('inputGradient', 1, accumulate),
            bindings: { rows, a: y.gradient, b: weight.values, result: x.gradient },
            invocations: () => tiled(rows.now, inputs),
          },
          {
            ...kernel('weightGradient', 2),
            bindings: { rows, a: x.values, b: y.gradient, result: weight.gradient, dBias: bias.gradient },
            invocations: () => tiled(inputs + 4, columns),
          },
        ],
      };
    },
  );
  return { ...y, rows, columns };
}

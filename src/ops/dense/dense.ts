import { type Count, type CpuCall, type DeviceArray, type GpuCall, WORKGROUP } from '../../backends/backend';
import { type Activation, type Graph, padded } from '../graph';
import type { WeightLayout } from '../weights';
import module from './dense.simd.ts?wasm';
import source from './dense.wgsl?raw';

/** [rows, columns], with columns a multiple of 4. */
export interface Rows extends Activation {
  rows: Count;
  columns: number;
  /** It needs no gradient. */
  frozen?: boolean;
  /** It is a ReLU's result times this. Its one reader, a dense layer, applies that to the gradient. */
  rectified?: number;
}

export interface Dropout {
  rate: number;
  /** int32 [1]: each step's random key, or 0 for no dropout. */
  key: DeviceArray;
}

export interface Layer {
  /** Padded. */
  columns: number;
  weight: Activation;
  bias?: Activation;
  relu?: boolean;
  /** Only after a ReLU. Value i is dropped where mix32(key + i · 0x9e3779b9) < rate · 2³². */
  dropout?: Dropout;
}

/** The side of the square of results that one workgroup makes. */
const TILE = 32;

/** A weight [groups · outputs, parts · inputs] lies as [parts, padded inputs, groups, padded outputs]. */
export function denseLayout(inputs: number, outputs: number, groups = 1, parts = 1): WeightLayout {
  const line = groups * padded(outputs);
  const axes: WeightLayout['axes'] = [
    [groups, padded(outputs)],
    [outputs, 1],
    [parts, padded(inputs) * line],
    [inputs, line],
  ];
  return { shape: [groups * outputs, parts * inputs], axes, length: parts * padded(inputs) * line };
}

export function biasLayout(outputs: number, groups = 1): WeightLayout {
  return {
    shape: [groups * outputs],
    axes: [
      [groups, padded(outputs)],
      [outputs, 1],
    ],
    length: groups * padded(outputs),
  };
}

function tiled(rows: number, columns: number): number {
  return Math.ceil(rows / TILE) * Math.ceil(columns / TILE) * WORKGROUP;
}

interface GpuLayer {
  accumulate?: boolean;
  /** Forward: 1 / (1 − dropout rate) after a ReLU. For the input's gradient: its `rectified`. 0 without a ReLU. */
  scale?: number;
  dropBelow?: number;
}

const ENTRIES = ['forward', 'inputGradient', 'weightGradient'] as const;

/** The kernels read their sizes from an array, so that all layers share three pipelines. */
function gpuCall(
  graph: Graph,
  entry: (typeof ENTRIES)[number],
  x: Rows,
  columns: number,
  { accumulate = false, scale = 0, dropBelow = 0 }: GpuLayer,
  bindings: GpuCall['bindings'],
): GpuCall {
  const layer = graph.allocate(8);
  const words = Int32Array.of(x.columns / 4, columns / 4, Number(accumulate), dropBelow, 0);
  new Float32Array(words.buffer)[4] = scale;
  graph.backend.write(layer, words);
  const invocations = {
    forward: () => tiled(x.rows.now, columns),
    inputGradient: () => tiled(x.rows.now, x.columns),
    weightGradient: () => tiled(x.columns + 4, columns),
  }[entry];
  return {
    source,
    entry,
    constants: { MODE: ENTRIES.indexOf(entry) },
    bindings: { ...bindings, rows: x.rows, layer },
    invocations,
  };
}

/** While making a backward pass: the gradients of a layer's weight and bias, from its input and its result's gradient. */
export function weightGradient(
  graph: Graph,
  x: Rows,
  dy: DeviceArray,
  layer: Layer,
): { cpu(): CpuCall; gpu(): GpuCall } {
  const { weight, columns } = layer;
  const accumulate = graph.accumulates(weight);
  const dBias = layer.bias?.gradient ?? graph.allocate(columns);
  return {
    cpu: () => ({
      module,
      entry: 'weightGradient',
      arguments: [x.values, dy, weight.gradient, dBias, Number(accumulate), x.rows, x.columns, columns],
    }),
    gpu: () =>
      gpuCall(
        graph,
        'weightGradient',
        x,
        columns,
        { accumulate },
        { a: x.values, b: dy, result: weight.gradient, dBias },
      ),
  };
}

/** y = x · weightᵀ + bias, then ReLU and dropout if the layer has them: [rows, columns]. */
export function dense(graph: Graph, x: Rows, layer: Layer): Rows {
  const { rows } = x;
  const { columns, weight, relu } = layer;
  const y = graph.activation(rows.most * columns);
  const bias = layer.bias?.values ?? graph.allocate(columns);
  const { rate, key } = layer.dropout ?? { rate: 0, key: graph.allocate(1) };
  const scale = relu ? 1 / (1 - rate) : 0;
  const dropBelow = Math.floor(rate * 2 ** 32) | 0;
  const sizes = [rows, x.columns, columns];

  graph.add(
    {
      name: 'dense',
      cpu: () => [
        {
          module,
          entry: 'forward',
          arguments: [x.values, weight.values, bias, y.values, ...sizes, scale, key, dropBelow],
        },
      ],
      gpu: () => [
        gpuCall(
          graph,
          'forward',
          x,
          columns,
          { scale, dropBelow },
          { a: x.values, b: weight.values, bias, key, result: y.values },
        ),
      ],
    },
    () => {
      const ofWeight = weightGradient(graph, x, y.gradient, layer);
      const name = 'dense gradient';
      if (x.frozen) return { name, cpu: () => [ofWeight.cpu()], gpu: () => [ofWeight.gpu()] };
      const accumulate = graph.accumulates(x);
      const arrays = [x.values, weight.values, y.gradient, x.gradient];
      const bindings = { a: y.gradient, b: weight.values, input: x.values, result: x.gradient };
      return {
        name,
        cpu: () => [
          {
            module,
            entry: 'inputGradient',
            arguments: [...arrays, Number(accumulate), ...sizes, x.rectified ?? 0, graph.allocate(x.columns * columns)],
          },
          ofWeight.cpu(),
        ],
        gpu: () => [
          gpuCall(graph, 'inputGradient', x, columns, { accumulate, scale: x.rectified }, bindings),
          ofWeight.gpu(),
        ],
      };
    },
  );
  return { ...y, rows, columns, rectified: relu ? scale : undefined };
}

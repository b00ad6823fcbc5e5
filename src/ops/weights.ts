import { ALIGNMENT, type DeviceArray, type Pass, partOf, roundUp } from '../backends/backend';
import { sizeOf, type Tensor, type Tensors, tensorOf } from '../base/tensor';
import type { Activation, Graph } from './graph';

/** How a named tensor lies on the back end, where its kernels may want another order, and padding. */
export interface WeightLayout {
  /** As in a model file. */
  shape: number[];
  /** The file's values, read as an array of these sizes, each with its stride on the back end. */
  axes: [size: number, stride: number][];
  length: number;
}

export type WeightLayouts = Record<string, WeightLayout>;

/** All of a network's dense weights in one array, so that one kernel updates them. */
export interface Weights extends Activation {
  layouts: WeightLayouts;
  /** Each weight's part of `values` and of `gradient`. */
  parts: Record<string, Activation>;
  write(tensors: Tensors): void;
  read(array?: 'values' | 'gradient'): Promise<Tensors>;
}

/** An optimiser's step. */
export interface Update {
  pass: Pass;
  /** The weights and their accumulators: all that a checkpoint needs. */
  state: Record<string, DeviceArray>;
}

/** Calls `visit` with each value's index in the file and its index on the back end. */
function eachValue({ axes }: WeightLayout, visit: (index: number, at: number) => void): void {
  let index = 0;
  function walk(axis: number, start: number): void {
    const [size, stride] = axes[axis];
    for (let step = 0, at = start; step < size; step++, at += stride) {
      if (axis === axes.length - 1) visit(index++, at);
      else walk(axis + 1, at);
    }
  }
  walk(0, 0);
}

export function createWeights(graph: Graph, layouts: WeightLayouts): Weights {
  const offsets = new Map<string, number>();
  let length = 0;
  for (const [name, layout] of Object.entries(layouts)) {
    offsets.set(name, length);
    length += roundUp(layout.length, ALIGNMENT);
  }
  const whole = graph.activation(length);

  function part(array: DeviceArray, name: string, offset: number): DeviceArray {
    return partOf(array, offset, roundUp(layouts[name].length, ALIGNMENT));
  }

  function write(tensors: Tensors): void {
    const packed = new Float32Array(length);
    for (const [name, offset] of offsets) {
      const { shape, values } = tensors[name];
      if (shape.join() !== layouts[name].shape.join()) {
        throw new Error(`Expected ${name} to be [${layouts[name].shape}] but got [${shape}].`);
      }
      eachValue(layouts[name], (index, at) => {
        packed[offset + at] = values[index];
      });
    }
    graph.backend.write(whole.values, packed);
  }

  async function read(array: 'values' | 'gradient' = 'values'): Promise<Tensors> {
    const packed = await graph.backend.read(whole[array]);
    const entries = [...offsets].map(([name, offset]): [string, Tensor] => {
      const tensor = tensorOf(layouts[name].shape);
      eachValue(layouts[name], (index, at) => {
        tensor.values[index] = packed[offset + at];
      });
      return [name, tensor];
    });
    return Object.fromEntries(entries);
  }

  const parts = [...offsets].map(([name, offset]): [string, Activation] => [
    name,
    { values: part(whole.values, name, offset), gradient: part(whole.gradient, name, offset) },
  ]);
  return { ...whole, layouts, parts: Object.fromEntries(parts), write, read };
}

/** A tensor that lies on the back end as it does in a file. */
export function plainLayout(shape: number[]): WeightLayout {
  const length = sizeOf(shape);
  return { shape, axes: [[length, 1]], length };
}

export function shapesOf(layouts: WeightLayouts): Record<string, number[]> {
  return Object.fromEntries(Object.entries(layouts).map(([name, { shape }]) => [name, shape]));
}

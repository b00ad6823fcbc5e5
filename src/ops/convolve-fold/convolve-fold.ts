import { roundUp, WORKGROUP } from '../../backends/backend';
import { type Activation, type Graph, padded } from '../graph';
import { createSequences, type Sequences } from '../sequences';
import type { WeightLayout } from '../weights';
import module from './convolve-fold.simd.ts?wasm';
import source from './convolve-fold.wgsl?raw';

/** The positions that the CPU takes at a time, so that they stay in its second-level cache. */
const CHUNK = 32;

export interface BlockShape {
  mapsIn: number;
  maps: number;
  /** Of the input: an even number. */
  rows: number;
  width: number;
}

/** The filter [M, C, D, W] lies as [W, C, M, padded D], and the bias as [M, padded D/2]. */
export function blockLayouts({ mapsIn, maps, rows, width }: BlockShape): { filter: WeightLayout; bias: WeightLayout } {
  const [row, folded] = [padded(rows), padded(rows / 2)];
  const filter: WeightLayout = {
    shape: [maps, mapsIn, rows, width],
    axes: [
      [maps, row],
      [mapsIn, maps * row],
      [rows, 1],
      [width, mapsIn * maps * row],
    ],
    length: width * mapsIn * maps * row,
  };
  return {
    filter,
    bias: {
      shape: [maps, rows / 2],
      axes: [
        [maps, folded],
        [rows / 2, 1],
      ],
      length: maps * folded,
    },
  };
}

/**
 * A wide row-wise convolution, the mean of adjacent rows, a bias and tanh (Yin and Schütze §3.2 and §3.3):
 *
 *   y[t, m, j] = tanh(bias[m, j] + ½ Σ_{d = 2j, 2j + 1} Σ_c Σ_w filter[m, c, d, w] · x[t − (W − 1) + w, c, d])
 *
 * x is [T, C, D] with a gap of W − 1 after each sentence, so the batch is one long convolution, and y is [T, M, D/2].
 */
export function convolveAndFold(
  graph: Graph,
  x: Sequences,
  filter: Activation,
  bias: Activation,
  maps: number,
): Sequences {
  const { layout, maps: mapsIn } = x;
  const { positions } = layout;
  const width = x.gap + 1;
  const y = createSequences(graph, { layout, gap: 0, maps, rows: x.rows / 2 });
  const [lanesIn, lanesOut] = [padded(x.rows) / 4, padded(y.rows) / 4];
  const sizes = [positions, mapsIn, maps, width, 16 * lanesIn, 16 * lanesOut];
  const constants = { MAPS_IN: mapsIn, MAPS: maps, WIDTH: width, LANES_IN: lanesIn, LANES_OUT: lanesOut };
  const tiles = (): number => Math.ceil(positions.now / 4);
  // Room for three operands of one chunk and lane group, then for the whole filter twice; the kernel divides it.
  const widest = roundUp(Math.max(mapsIn, maps), 2);
  const operand = 4 * widest * (CHUNK + width + 4);
  const filters = 8 * lanesIn * (width * widest + 3) * widest;
  const cpuScratch = () => [CHUNK, graph.allocate(3 * operand + filters), 4 * operand];
  const cpuGradient = () => graph.allocate((CHUNK + width) * maps * 4 * lanesOut);

  graph.add(
    {
      name: 'convolve-fold',
      cpu: () => [
        {
          module,
          entry: 'forward',
          arguments: [x.values, filter.values, bias.values, y.values, ...sizes, ...cpuScratch()],
        },
      ],
      gpu: () => [
        {
          source,
          entry: 'forward',
          constants: { ...constants, ACCUMULATE: false },
          bindings: { positions, x: x.values, filters: filter.values, bias: bias.values, y: y.values },
          invocations: () => tiles() * Math.ceil(maps / 2) * lanesOut,
        },
      ],
    },
    () => {
      const accumulate = graph.accumulates(x);
      const shared = { source, constants: { ...constants, ACCUMULATE: accumulate } };
      const outputs = { positions, yPairs: y.values, dy: y.gradient };
      const arrays = [x.values, filter.values, y.values, y.gradient, x.gradient, filter.gradient, bias.gradient];
      return {
        name: 'convolve-fold gradient',
        cpu: () => [
          {
            module,
            entry: 'backward',
            arguments: [...arrays, Number(accumulate), ...sizes, ...cpuScratch(), cpuGradient()],
          },
        ],
        gpu: () => [
          {
            ...shared,
            entry: 'inputGradient',
            bindings: { ...outputs, filters: filter.values, dx: x.gradient },
            invocations: () => tiles() * Math.ceil(mapsIn / 2) * lanesIn,
          },
          {
            ...shared,
            entry: 'filterGradient',
            bindings: { ...outputs, x: x.values, dFilters: filter.gradient, dBias: bias.gradient },
            invocations: () => mapsIn * Math.ceil(maps / 2) * Math.ceil(lanesIn / 2) * WORKGROUP,
          },
        ],
      };
    },
  );
  return y;
}

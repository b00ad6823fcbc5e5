import type { DeviceArray } from '../../backends/backend';
import { type Activation, type Graph, padded } from '../graph';
import type { Sequences } from '../sequences';
import module from './interaction.simd.ts?wasm';
import source from './interaction.wgsl?raw';

/** [B, size] */
export interface Features extends Activation {
  size: number;
}

export interface Interaction {
  grid: number;
  beta: number;
  /** Where this level's [M, grid, grid] features start among a pair's. */
  offset: number;
  /** The most positions in one sentence. */
  longest: number;
}

/** The positions of each pool as [start, end). Later pools take the remainder, and a side shorter than the grid repeats. */
export function poolsOf(length: number, grid: number): [number, number][] {
  const small = Math.floor(length / grid);
  const startOf = (pool: number): number => pool * small + Math.max(0, pool - (grid - (length % grid)));
  return Array.from({ length: grid }, (_, pool) =>
    length < grid ? [pool % length, (pool % length) + 1] : [startOf(pool), startOf(pool + 1)],
  );
}

/**
 * CNN-IM at one level (Yin and Schütze §4). With a and b the sentences 2p and 2p + 1:
 *
 *   features[p, m, r, c] = max over i in pool r, j in pool c, of exp(−‖a[i, m] − b[j, m]‖² / 2β)
 *
 * The smallest distance is pooled before exp, so no matrix is kept, and only each pool's winner has a gradient.
 * Ties go to the earlier j, then the earlier i. Gives the winners, int32 [B, M, grid, grid], as i + j · 2¹⁶.
 */
export function interact(graph: Graph, x: Sequences, features: Features, level: Interaction): DeviceArray {
  const { sentences, starts } = x.layout;
  const { grid, beta, offset } = level;
  const cells = x.maps * grid * grid;
  const lanes = padded(x.rows) / 4;
  const winners = graph.allocate((sentences.most / 2) * cells);
  const shared = [x.values, features.values, winners, sentences, starts, x.gap, x.maps, 16 * lanes, grid];
  const sizes = [...shared, 4 * offset, 4 * features.size, beta];
  const constants = {
    MAPS: x.maps,
    LANES: lanes,
    GAP: x.gap,
    GRID: grid,
    BETA: beta,
    OFFSET: offset,
    SIZE: features.size,
  };
  const bindings = { sentences, starts, x: x.values, features: features.values, winners };

  graph.add(
    {
      name: 'interaction',
      cpu: () => [{ module, entry: 'forward', arguments: [...sizes, graph.allocate((level.longest + 4) ** 2)] }],
      gpu: () => [
        {
          source,
          entry: 'forward',
          constants: { ...constants, ACCUMULATE: false },
          bindings,
          invocations: () => (sentences.now / 2) * cells,
        },
      ],
    },
    () => {
      const accumulate = graph.accumulates(x);
      return {
        name: 'interaction gradient',
        cpu: () => [
          { module, entry: 'backward', arguments: [...sizes, features.gradient, x.gradient, Number(accumulate)] },
        ],
        gpu: () => [
          {
            source,
            entry: 'backward',
            constants: { ...constants, ACCUMULATE: accumulate },
            bindings: { ...bindings, dFeatures: features.gradient, dx: x.gradient },
            invocations: () => sentences.now * grid * x.maps * lanes,
          },
        ],
      };
    },
  );
  return winners;
}

import type { DeviceArray } from '../../backends/backend';
import type { Graph } from '../graph';
import { createSequences, type Layout, positionSize, type Sequences } from '../sequences';
import module from './k-max.simd.ts?wasm';
import source from './k-max.wgsl?raw';

export interface Picked extends Sequences {
  /** int32, shaped as the values: the position in its sentence that each came from, or −1 for a zero that fills. */
  picks: DeviceArray;
}

/**
 * Keeps the k largest values of each row of each map, in sentence order (Yin and Schütze §3.4).
 * A sentence's k is its span in `layout`, less `gap`. Ties go to the earlier position, and zeros fill a short row.
 * The gradient goes back to the picked positions.
 */
export function kMax(graph: Graph, x: Sequences, layout: Layout, gap: number): Picked {
  if (x.gap !== 0) throw new Error(`Expected an input with no gap but got a gap of ${x.gap}.`);
  const y = createSequences(graph, { layout, gap, maps: x.maps, rows: x.rows });
  const picks = graph.allocate(y.values.length);
  const { sentences } = layout;
  const lanes = positionSize(x) / 4;
  const layouts = { sentences, starts: x.layout.starts, startsOut: layout.starts };
  const sizes = [picks, sentences, x.layout.starts, layout.starts, gap, 16 * lanes];

  graph.add(
    {
      name: 'k-max',
      cpu: () => [
        {
          module,
          entry: 'forward',
          arguments: [x.values, y.values, ...sizes, graph.allocate(4 * layout.positions.most)],
        },
      ],
      gpu: () => [
        {
          source,
          invocations: () => sentences.now * lanes,
          entry: 'forward',
          constants: { LANES: lanes, GAP: gap, ACCUMULATE: false },
          bindings: { ...layouts, x: x.values, y: y.values, picks },
        },
      ],
    },
    () => {
      const accumulate = graph.accumulates(x);
      return {
        name: 'k-max gradient',
        cpu: () => [{ module, entry: 'backward', arguments: [x.gradient, y.gradient, Number(accumulate), ...sizes] }],
        gpu: () => [
          {
            source,
            invocations: () => sentences.now * 4 * lanes,
            entry: 'backward',
            constants: { LANES: lanes, GAP: gap, ACCUMULATE: accumulate },
            bindings: { ...layouts, dx: x.gradient, dy: y.gradient, picks },
          },
        ],
      };
    },
  );
  return { ...y, picks };
}

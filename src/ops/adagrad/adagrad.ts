import { ALIGNMENT, type DeviceArray, type Pass } from '../../backends/backend';
import type { Graph } from '../graph';
import type { Lookup } from '../lookup/lookup';
import type { Update, Weights } from '../weights';
import module from './adagrad.simd.ts?wasm';
import source from './adagrad.wgsl?raw';
import { createRowGrouper } from './row-groups';

export interface SparseUpdate extends Update {
  /** The ids that the lookup was given. */
  setIds(ids: Int32Array): void;
}

function accumulators(graph: Graph, length: number, initial: number): DeviceArray {
  const squares = graph.allocate(length);
  if (initial !== 0) graph.backend.write(squares, new Float32Array(length).fill(initial));
  return squares;
}

/** As PyTorch's: g = gradient + decay · w; squares += g²; w −= rate · g / (√squares + 10⁻¹⁰). */
export function adagrad(
  graph: Graph,
  weights: Weights,
  initial: number,
  ruleOf: (name: string) => { rate: number; decay: number },
): Update {
  const { values, gradient } = weights;
  const squares = accumulators(graph, values.length, initial);
  // Each weight starts on a block of ALIGNMENT words, so one (rate, decay) for each block serves them all.
  const byBlock = Object.entries(weights.parts).flatMap(([name, part]) => {
    const { rate, decay } = ruleOf(name);
    return Array.from({ length: part.values.length / ALIGNMENT }, () => [rate, decay]).flat();
  });
  const rules = graph.allocate(byBlock.length);
  graph.backend.write(rules, Float32Array.from(byBlock));
  const pass: Pass = {
    name: 'adagrad',
    cpu: () => [
      { module, entry: 'dense', arguments: [values, squares, gradient, rules, 4 * values.length, 4 * ALIGNMENT] },
    ],
    gpu: () => [
      {
        source,
        entry: 'dense',
        constants: { LANES: ALIGNMENT / 4, RATE: 0 },
        bindings: { values, squares, gradient, rules },
        invocations: () => values.length / 4,
      },
    ],
  };
  return { pass, state: { values, squares } };
}

/** The same without decay, for only the rows that a batch looked up. A row's slots are summed in order, with no atomics. */
export function sparseAdagrad(graph: Graph, lookup: Lookup, initial: number, rate: number): SparseUpdate {
  const { values, words, columns } = lookup.table;
  const { gradient } = lookup;
  const squares = accumulators(graph, values.length, initial);
  const rows = graph.count(lookup.slots.most);
  const groups = graph.allocate(4 * lookup.slots.most);
  const groupRows = createRowGrouper(words, lookup.slots.most);
  const pass: Pass = {
    name: 'sparse adagrad',
    cpu: () => [{ module, entry: 'sparse', arguments: [values, squares, gradient, groups, rows, 4 * columns, rate] }],
    gpu: () => [
      {
        source,
        entry: 'sparse',
        constants: { LANES: columns / 4, RATE: rate },
        bindings: { values, squares, gradient, groups, rows },
        invocations: () => (rows.now * columns) / 4,
      },
    ],
  };

  function setIds(ids: Int32Array): void {
    const grouped = groupRows(ids);
    graph.setCount(rows, grouped.rows);
    graph.backend.write(groups, grouped.groups);
  }

  return { pass, state: { values, squares }, setIds };
}

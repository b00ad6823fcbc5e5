import type { Count, DeviceArray } from '../../backends/backend';
import type { Activation, Graph } from '../graph';
import module from './lookup.simd.ts?wasm';
import source from './lookup.wgsl?raw';

/** [words, columns], with columns a multiple of 4. Row 0 is the padding: zeros, and never trained. */
export interface Table {
  values: DeviceArray;
  words: number;
  columns: number;
}

export interface Lookup extends Activation {
  table: Table;
  slots: Count;
  setIds(ids: Int32Array): void;
}

export function createTable(graph: Graph, words: number, columns: number): Table {
  return { values: graph.allocate(words * columns), words, columns };
}

/**
 * result[slot] = table[ids[slot]]: [slots, columns].
 * It has no backward pass. A table's gradient would be as large as the table, so `sparseAdagrad` works from the slots'.
 */
export function lookup(graph: Graph, table: Table, mostSlots: number): Lookup {
  const slots = graph.count(mostSlots);
  const ids = graph.allocate(mostSlots);
  const result = graph.activation(mostSlots * table.columns);
  graph.add({
    name: 'lookup',
    cpu: () => [{ module, entry: 'forward', arguments: [table.values, ids, result.values, slots, 4 * table.columns] }],
    gpu: () => [
      {
        source,
        entry: 'forward',
        constants: { LANES: table.columns / 4 },
        bindings: { table: table.values, ids, result: result.values, slots },
        invocations: () => (slots.now * table.columns) / 4,
      },
    ],
  });

  function setIds(values: Int32Array): void {
    graph.setCount(slots, values.length);
    graph.backend.write(ids, values);
  }

  return { ...result, table, slots, setIds };
}

import type { SentencePair } from '../../data/dataset';
import {
  type DenseGroup,
  type FeatureGroup,
  type Features,
  forEachInput,
  indicatorValue,
  type SparseGroup,
  widthOf,
} from './features';

/** Added to a variance, so that a nearly constant feature cannot magnify rounding errors. */
const VARIANCE_FLOOR = 1e-6;
/** A sparse group keeps its commonest names, which bounds the size of a model trained on a large file. */
const MAX_NAMES = 200_000;

/** One group's columns. The fit sees (feature − mean) × factor if it is dense, and feature × factor if sparse. */
export interface Block {
  name: string;
  start: number;
  means: Float64Array;
  factors: Float64Array;
  /** Null for a dense group. */
  names: string[] | null;
}

/** The training pairs as a matrix: the dense columns, then the sparse ones. */
export interface Design {
  blocks: Block[];
  columns: number;
  denseColumns: number;
  /** The leading dense columns whose groups are not scaled down. */
  strongColumns: number;
  /** [pairs, dense columns] */
  dense: Float32Array;
  /** For each sparse group: pair i has `values[i]` in the columns of `present` from `offsets[i]` up to `offsets[i + 1]`. */
  sparse: { values: Float32Array; offsets: Int32Array; present: Int32Array }[];
}

interface Tally<Input> {
  group: SparseGroup<Input>;
  idOf: Map<string, number>;
  counts: number[];
  rows: { ids: Int32Array; value: number }[];
}

export function denseGroups<Input>(groups: FeatureGroup<Input>[]): DenseGroup<Input>[] {
  return groups.filter((group) => group.kind === 'dense');
}

function record<Input>({ group, idOf, counts, rows }: Tally<Input>, input: Input): void {
  const ids: number[] = [];
  const names = group.read(input);
  for (const name of names) {
    let id = idOf.get(name);
    if (id === undefined) {
      if (idOf.size >= 10 * MAX_NAMES) continue;
      id = counts.push(0) - 1;
      idOf.set(name, id);
    }
    counts[id]++;
    ids.push(id);
  }
  rows.push({ ids: Int32Array.from(ids), value: indicatorValue(group, names.size) });
}

function standardise<Input>(design: Design, group: DenseGroup<Input>, start: number, pairs: number): Block {
  const { dense, denseColumns } = design;
  const forEachCell = (visit: (column: number, at: number) => void): void => {
    for (let row = 0; row < pairs; row++) {
      for (let column = 0; column < group.size; column++) visit(column, row * denseColumns + start + column);
    }
  };
  const means = new Float64Array(group.size);
  const variances = new Float64Array(group.size);
  forEachCell((column, at) => {
    means[column] += dense[at] / pairs;
  });
  forEachCell((column, at) => {
    variances[column] += (dense[at] - means[column]) ** 2 / pairs;
  });
  const factors = variances.map((variance) => {
    if (variance < 1e-12) return 0;
    return group.keepsSizes ? group.scale : group.scale / Math.sqrt(variance + VARIANCE_FLOOR);
  });
  forEachCell((column, at) => {
    dense[at] = (dense[at] - means[column]) * factors[column];
  });
  return { name: group.name, start, means, factors, names: null };
}

function appendSparse<Input>(design: Design, { group, idOf, counts, rows }: Tally<Input>): void {
  const start = design.columns;
  const kept = [...idOf].sort(([, a], [, b]) => counts[b] - counts[a]).slice(0, MAX_NAMES);
  const columnOf = new Int32Array(counts.length).fill(-1);
  for (const [rank, [, id]] of kept.entries()) columnOf[id] = rank;

  const offsets = new Int32Array(rows.length + 1);
  const present = new Int32Array(kept.reduce((total, [, id]) => total + counts[id], 0));
  const means = new Float64Array(kept.length);
  let filled = 0;
  for (const [row, { ids, value }] of rows.entries()) {
    for (const column of ids.map((id) => columnOf[id])) {
      if (column < 0) continue;
      present[filled++] = start + column;
      means[column] += value / rows.length;
    }
    offsets[row + 1] = filled;
  }
  design.sparse.push({ values: Float32Array.from(rows, ({ value }) => group.scale * value), offsets, present });
  design.blocks.push({
    name: group.name,
    start,
    means,
    factors: new Float64Array(kept.length).fill(group.scale),
    names: kept.map(([name]) => name),
  });
  design.columns += kept.length;
}

export async function buildDesign<Input>(
  features: Features<Input>,
  pairs: readonly SentencePair[],
  breathe: () => Promise<void>,
): Promise<Design> {
  const groups = denseGroups(features.groups);
  const denseColumns = widthOf(groups);
  const dense = new Float32Array(pairs.length * denseColumns);
  const tallies = features.groups
    .filter((group) => group.kind === 'sparse')
    .map((group): Tally<Input> => ({ group, idOf: new Map(), counts: [], rows: [] }));

  const readPair = (input: Input, row: number): void => {
    let at = row * denseColumns;
    for (const group of groups) {
      dense.set(group.read(input), at);
      at += group.size;
    }
    for (const tally of tallies) record(tally, input);
  };
  await forEachInput(features, pairs, readPair, breathe);

  const firstWeak = groups.findIndex((group) => group.scale < 1);
  const strongColumns = widthOf(firstWeak < 0 ? groups : groups.slice(0, firstWeak));
  const design: Design = { blocks: [], columns: 0, denseColumns, strongColumns, dense, sparse: [] };
  for (const group of groups) {
    design.blocks.push(standardise(design, group, design.columns, pairs.length));
    design.columns += group.size;
    await breathe();
  }
  for (const tally of tallies) appendSparse(design, tally);
  return design;
}

import type { Count, DeviceArray } from '../backends/backend';
import type { Graph } from './graph';

/**
 * Rows for sentences that are padded in front to one length. The padding is the same for all, so it is computed once,
 * as the sequence of rank 0, and each sentence branches from it at its first own step. Sentences are ranked by that
 * step, and step t has a row for each rank that has begun: row = offsets[t] + rank.
 */
export interface Timeline {
  steps: number;
  sentences: Count;
  rows: Count;
  /** int32: the `steps + 1` offsets, then the sentence of each rank. */
  plan: DeviceArray;
}

export interface TimelineRows {
  offsets: Int32Array;
  /** The sentence of each rank. That of rank 0 is −1. */
  ranked: number[];
}

export function createTimeline(graph: Graph, sentences: Count, steps: number): Timeline {
  return {
    steps,
    sentences,
    rows: graph.count((sentences.most + 1) * steps),
    plan: graph.allocate(steps + sentences.most + 2),
  };
}

/** Each sentence's first step must be below `steps`. */
export function setTimeline(graph: Graph, timeline: Timeline, firstSteps: readonly number[]): TimelineRows {
  const ranked = [-1, ...[...firstSteps.keys()].sort((a, b) => firstSteps[a] - firstSteps[b])];
  const offsets = new Int32Array(timeline.steps + 1);
  for (let t = 0, begun = 1; t < timeline.steps; t++) {
    while (begun < ranked.length && firstSteps[ranked[begun]] <= t) begun++;
    offsets[t + 1] = offsets[t] + begun;
  }
  graph.setCount(timeline.sentences, firstSteps.length);
  graph.setCount(timeline.rows, offsets[timeline.steps]);
  graph.backend.write(timeline.plan, Int32Array.from([...offsets, ...ranked]));
  return { offsets, ranked };
}

/** Visits the rows in order. */
export function eachRow(
  { offsets, ranked }: TimelineRows,
  visit: (row: number, step: number, sentence: number) => void,
): void {
  for (let t = 0; t + 1 < offsets.length; t++) {
    for (let row = offsets[t]; row < offsets[t + 1]; row++) visit(row, t, ranked[row - offsets[t]]);
  }
}

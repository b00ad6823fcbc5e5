import type { Count, DeviceArray } from '../backends/backend';
import { type Activation, type Graph, padded } from './graph';

/** The CPU's tiles may read and write this many positions past the last. */
const SLACK = 4;

/** A batch's sentences laid end to end, so that no work is spent on padding them to one length. */
export interface Layout {
  sentences: Count;
  positions: Count;
  /** int32 [N + 1]: sentence n has the positions from starts[n] up to starts[n + 1]. */
  starts: DeviceArray;
}

export interface SequenceShape {
  layout: Layout;
  /** The last `gap` positions of each sentence are zeros: the border that a wide convolution needs. */
  gap: number;
  maps: number;
  rows: number;
}

/** [T, M, padded D] */
export interface Sequences extends SequenceShape, Activation {}

export function createLayout(graph: Graph, sentences: Count, mostPositions: number): Layout {
  return { sentences, positions: graph.count(mostPositions), starts: graph.allocate(sentences.most + 1) };
}

/** Gives the starts. Each span includes its sentence's gap. */
export function setLayout(graph: Graph, layout: Layout, spans: readonly number[]): Int32Array {
  const starts = new Int32Array(spans.length + 1);
  for (let sentence = 0; sentence < spans.length; sentence++) starts[sentence + 1] = starts[sentence] + spans[sentence];
  graph.setCount(layout.sentences, spans.length);
  graph.setCount(layout.positions, starts[spans.length]);
  graph.backend.write(layout.starts, starts);
  return starts;
}

/** The words that one position takes. */
export function positionSize({ maps, rows }: Pick<SequenceShape, 'maps' | 'rows'>): number {
  return maps * padded(rows);
}

export function sequencesLength(shape: SequenceShape): number {
  return (shape.layout.positions.most + SLACK) * positionSize(shape);
}

export function createSequences(graph: Graph, shape: SequenceShape): Sequences {
  return { ...shape, ...graph.activation(sequencesLength(shape)) };
}

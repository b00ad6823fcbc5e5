import * as tf from '@tensorflow/tfjs';
import { createRandom, normal } from '../../src/base/random';
import { padded } from '../../src/ops/graph';
import { createLayout, createSequences, setLayout } from '../../src/ops/sequences';

/** Normal values or, with `ties`, only −½, 0 and ½, whose distances are exact on every back end. */
export function randomValues(length: number, purpose: string, ties = false) {
  const random = createRandom(7, purpose);
  return new Float32Array(length).map(() => (ties ? Math.floor(3 * random()) / 2 - 0.5 : 0.5 * normal(random)));
}

/** Calls `visit` with each value's index in a padded [N, M, T, D] batch and in the back end's [T, M, padded D]. */
function eachValue({ lengths, gap, maps, rows }, visit: (inPadded: number, inPacked: number) => void) {
  const width = Math.max(...lengths);
  let start = 0;
  lengths.forEach((length, n) => {
    for (let t = 0; t < length; t++) {
      for (let at = 0; at < maps * rows; at++) {
        const [m, d] = [Math.floor(at / rows), at % rows];
        visit(((n * maps + m) * width + t) * rows + d, ((start + t) * maps + m) * padded(rows) + d);
      }
    }
    start += length + gap;
  });
}

/** A ragged batch in both forms, zero outside its sentences. `shape` is { lengths, gap, maps, rows }. */
export function randomBatch(shape, purpose: string, ties = false) {
  const { lengths, gap, maps, rows } = shape;
  const sizes = [lengths.length, maps, Math.max(...lengths), rows];
  const source = randomValues(
    sizes.reduce((a, b) => a * b),
    purpose,
    ties,
  );
  const values = new Float32Array(source.length);
  const packed = new Float32Array(lengths.reduce((sum, length) => sum + length + gap, 0) * maps * padded(rows));
  eachValue(shape, (inPadded, inPacked) => {
    values[inPadded] = source[inPadded];
    packed[inPacked] = source[inPadded];
  });
  return { packed, tensor: () => tf.tensor(values, sizes) };
}

/** The sentences' own values, in one order, from either form. */
export function ownValues(shape, values: ArrayLike<number>, form: 'padded' | 'packed') {
  const own: number[] = [];
  eachValue(shape, (inPadded, inPacked) => own.push(values[form === 'padded' ? inPadded : inPacked]));
  return own;
}

export function layoutFor(graph, sentences, spans: number[]) {
  const layout = createLayout(
    graph,
    sentences,
    spans.reduce((a, b) => a + b),
  );
  setLayout(graph, layout, spans);
  return layout;
}

/** An operation's input. Its gradient starts as junk, which a backward pass must overwrite or add to. */
export function inputFor(graph, shape, packed: Float32Array, earlierGradient: number) {
  const layout = layoutFor(
    graph,
    graph.count(shape.lengths.length),
    shape.lengths.map((length) => length + shape.gap),
  );
  const x = createSequences(graph, { ...shape, layout });
  graph.backend.write(x.values, packed);
  graph.backend.write(x.gradient, new Float32Array(packed.length).fill(earlierGradient));
  return x;
}

/** Runs stock operations on TensorFlow.js's plain CPU back end, and checks that they leak nothing. */
export async function withStock<T>(compute: () => T): Promise<T> {
  tf.enableProdMode();
  await tf.setBackend('cpu');
  const before = tf.memory().numTensors;
  let result: T | undefined;
  tf.tidy(() => {
    result = compute();
  });
  if (tf.memory().numTensors !== before) throw new Error('The stock operations leaked a tensor.');
  return result as T;
}

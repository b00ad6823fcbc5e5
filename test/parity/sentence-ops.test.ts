import * as tf from '@tensorflow/tfjs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { Backend } from '../../src/backends/backend';
import { blockLayouts, convolveAndFold } from '../../src/ops/convolve-fold/convolve-fold';
import * as stockConvolution from '../../src/ops/convolve-fold/convolve-fold.stock';
import { createGraph, type Graph } from '../../src/ops/graph';
import { interact, poolsOf } from '../../src/ops/interaction/interaction';
import * as stockInteraction from '../../src/ops/interaction/interaction.stock';
import { kMax } from '../../src/ops/k-max/k-max';
import * as stockKMax from '../../src/ops/k-max/k-max.stock';
import { createWeights } from '../../src/ops/weights';
import { inputFor, layoutFor, ownValues, randomBatch, randomValues, withStock } from './sequences';
import { BACKENDS, expectClose, start } from './support';

const BATCHES = [
  { title: 'one token', lengths: [1, 1] },
  { title: 'sides shorter and longer than the grid', lengths: [2, 13, 7, 3, 5, 24] },
  { title: 'ties', lengths: [9, 14, 4, 17], ties: true },
  { title: '512 tokens', lengths: [512, 511, 1, 512] },
];
const EARLIER_GRADIENT = 3;

test("pools split as in the paper's Figure 2, and a short side repeats", () => {
  const sizes = (length, grid) => poolsOf(length, grid).map(([from, to]) => to - from);
  expect([sizes(4, 3), sizes(5, 3)]).toEqual([
    [1, 1, 2],
    [1, 2, 2],
  ]);
  expect(poolsOf(2, 5).map(([from]) => from)).toEqual([0, 1, 0, 1, 0]);
});

describe.each(BACKENDS)('against stock operations on %s', (name) => {
  let backend: Backend;
  let graph: Graph;
  beforeAll(async () => {
    backend = await start(name);
  });
  beforeEach(() => {
    graph = createGraph(backend, true);
  });
  afterEach(() => {
    graph.dispose();
    expect(backend.memory().buffers).toBe(0);
  });
  afterAll(() => backend.dispose());

  /** With `accumulate`, the input's gradient counts as already written. Gives what should be taken off it. */
  async function run(x, accumulate: boolean) {
    graph.add(undefined, () => {
      if (accumulate) graph.accumulates(x);
      return { name: 'none', cpu: () => [], gpu: () => [] };
    });
    (await backend.compile([...graph.forward(), ...graph.backward()])).run();
    return (await backend.read(x.gradient)).map((value) => value - (accumulate ? EARLIER_GRADIENT : 0));
  }

  describe.each(BATCHES)('$title', ({ lengths, ties }) => {
    test.each([
      { mapsIn: 1, maps: 2, rows: 12, width: 3, accumulate: true },
      { mapsIn: 3, maps: 5, rows: 10, width: 4, accumulate: false },
      { mapsIn: 2, maps: 1, rows: 2, width: 1, accumulate: false },
    ])('convolve-fold %o', async ({ accumulate, ...block }) => {
      const shape = { lengths, gap: block.width - 1, maps: block.mapsIn, rows: block.rows };
      const shapeOut = {
        lengths: lengths.map((length) => length + shape.gap),
        gap: 0,
        maps: block.maps,
        rows: block.rows / 2,
      };
      const [input, upstream] = [randomBatch(shape, 'x', ties), randomBatch(shapeOut, 'dy')];
      const layouts = blockLayouts(block);
      const randomOf = ({ shape: sizes }, purpose) => ({
        shape: sizes,
        values: randomValues(
          sizes.reduce((a, b) => a * b),
          purpose,
        ),
      });
      const given = { filter: randomOf(layouts.filter, 'filter'), bias: randomOf(layouts.bias, 'bias') };

      const weights = createWeights(graph, layouts);
      weights.write(given);
      const x = inputFor(graph, shape, input.packed, EARLIER_GRADIENT);
      const y = convolveAndFold(graph, x, weights.parts.filter, weights.parts.bias, block.maps);
      backend.write(y.gradient, upstream.packed);
      const dx = await run(x, accumulate);

      const [value, ...gradients] = await withStock(() => {
        const found = tf.valueAndGrads(
          (values, filter, bias) => stockConvolution.convolveAndFold({ values, lengths }, filter, bias).values,
        )(
          [input.tensor(), ...Object.values(given).map(({ values, shape: sizes }) => tf.tensor(values, sizes))],
          upstream.tensor(),
        );
        return [found.value, ...found.grads].map((tensor) => tensor.dataSync());
      });
      expectClose(
        ownValues(shapeOut, await backend.read(y.values), 'packed'),
        ownValues(shapeOut, value, 'padded'),
        'y',
      );
      expectClose(ownValues(shape, dx, 'packed'), ownValues(shape, gradients[0], 'padded'), 'dx');
      const { filter, bias } = await weights.read('gradient');
      expectClose(filter.values, gradients[1], 'dFilter');
      expectClose(bias.values, gradients[2], 'dBias');
    });

    test.each([
      { gap: 4, accumulate: true, kOf: (length) => Math.max(4, Math.floor(length / 2) + 1) },
      { gap: 0, accumulate: false, kOf: () => 4 },
    ])('k-max with a gap of $gap', async ({ gap, accumulate, kOf }) => {
      const shape = { lengths, gap: 0, maps: 2, rows: 5 };
      const shapeOut = { ...shape, lengths: lengths.map(kOf), gap };
      const [input, upstream] = [randomBatch(shape, 'x', ties), randomBatch(shapeOut, 'dy')];
      const x = inputFor(graph, shape, input.packed, EARLIER_GRADIENT);
      const y = kMax(
        graph,
        x,
        layoutFor(
          graph,
          x.layout.sentences,
          shapeOut.lengths.map((k) => k + gap),
        ),
        gap,
      );
      backend.write(y.values, new Float32Array(upstream.packed.length).fill(9));
      backend.write(y.gradient, upstream.packed);
      const dx = await run(x, accumulate);

      const [value, gradient] = await withStock(() => {
        const found = tf.valueAndGrad((values) => stockKMax.kMax({ values, lengths }, shapeOut.lengths).values)(
          input.tensor(),
          upstream.tensor(),
        );
        return [found.value.dataSync(), found.grad.dataSync()];
      });
      const packed = (await backend.read(y.values)).subarray(0, upstream.packed.length);
      const own = ownValues(shapeOut, packed, 'packed');
      expectClose(own, ownValues(shapeOut, value, 'padded'), 'y', 0);
      expect(packed.filter(Boolean).length, 'gaps and padding are zero').toBe(own.filter(Boolean).length);
      expectClose(ownValues(shape, dx, 'packed'), ownValues(shape, gradient, 'padded'), 'dx');
    });

    test.each([
      { grid: 10, gap: 2, maps: 1, rows: 12, accumulate: false },
      { grid: 3, gap: 0, maps: 3, rows: 5, accumulate: true },
    ])('interaction %o', async ({ grid, accumulate, ...sizes }) => {
      const shape = { lengths, ...sizes };
      const [pairs, cells, offset] = [lengths.length / 2, sizes.maps * grid * grid, 3];
      const input = randomBatch(shape, 'x', ties);
      const x = inputFor(graph, shape, input.packed, EARLIER_GRADIENT);
      const features = { ...graph.activation(pairs * (cells + 5)), size: cells + 5 };
      const isOwn = (_, at) => at % features.size >= offset && at % features.size < offset + cells;
      const upstream = randomValues(features.values.length, 'dFeatures');
      backend.write(features.gradient, upstream);
      interact(graph, x, features, { grid, beta: 1.5, offset, longest: Math.max(...lengths) });
      const dx = await run(x, accumulate);

      const order = [0, 1].flatMap((side) => Array.from({ length: pairs }, (_, pair) => 2 * pair + side));
      const [value, gradient] = await withStock(() => {
        const bySide = (values) => ({ values: tf.gather(values, order), lengths: order.map((n) => lengths[n]) });
        const found = tf.valueAndGrad((values) => stockInteraction.interact(bySide(values), grid, 1.5).flatten())(
          input.tensor(),
          tf.tensor1d(upstream.filter(isOwn)),
        );
        return [found.value.dataSync(), found.grad.dataSync()];
      });
      const written = await backend.read(features.values);
      expectClose(written.filter(isOwn), value, 'features');
      expect(written.filter((_, at) => !isOwn(_, at)).some(Boolean), "other levels' features are untouched").toBe(
        false,
      );
      expectClose(ownValues(shape, dx, 'packed'), ownValues(shape, gradient, 'padded'), 'dx');
    });
  });
});

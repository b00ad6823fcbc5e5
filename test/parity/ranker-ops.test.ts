import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { sizeOf } from '../../src/base/tensor';
import { buildRanker, dropoutKey } from '../../src/models/acnn-lstm/network';
import { rank } from '../../src/models/acnn-lstm/network.stock';
import { acnnLstmSchema } from '../../src/models/acnn-lstm/settings';
import { namedGradients } from '../../src/models/network/workload.stock';
import { adam } from '../../src/ops/adam/adam';
import * as stockAdam from '../../src/ops/adam/adam.stock';
import { createGraph } from '../../src/ops/graph';
import { logisticLoss } from '../../src/ops/logistic-loss/logistic-loss.stock';
import { createWeights, plainLayout } from '../../src/ops/weights';
import { randomValues, withStock } from './sequences';
import { BACKENDS, expectClose, start } from './support';

const [WORDS, DIMENSIONS] = [12, 8];
const SMALL = { length: 14, filters: 6, cells: 5, hidden: 7, out: 9, head: [37, 3] };
const LENGTHS = [
  [1, 14],
  [14, 1],
  [5, 20],
  [0, 2],
  [9, 9],
];

// Between them these reach every branch of the atrous convolution, LSTM, maximum, dense, merge and loss kernels.
const VARIANTS = [
  { title: 'the full model, with dropout' },
  { title: 'one pair of one token', lengths: [[1, 1]] },
  { title: 'one word repeated, so that pools tie', repeated: true },
  { title: 'a length of 2', settings: { length: 2 } },
  {
    title: '512 tokens',
    settings: { length: 512 },
    lengths: [
      [512, 3],
      [400, 511],
    ],
  },
  { title: 'shared encoders, multiplied', settings: { shared: true, merge: 'multiply' } },
  { title: 'an even width, no LSTM and one layer', settings: { width: 4, dilation: 3, lstm: false, head: [] } },
  {
    title: 'no convolution, no dense layers, many cells',
    settings: { convolution: false, encoderDense: false, cells: 70 },
  },
  {
    title: 'only the candidate, with neither convolution nor LSTM',
    settings: { merge: undefined, convolution: false, lstm: false },
  },
  {
    title: 'tiled for a real GPU',
    isHardware: true,
    // Enough cells and rows that some sums are sliced and others whole.
    settings: { shared: true, cells: 130, length: 128 },
    lengths: [
      [128, 3],
      [100, 125],
    ],
  },
];

describe.each(BACKENDS)('against stock operations on %s', (name) => {
  test.each(VARIANTS)('ACNN-LSTM: $title', async ({ settings: changed, lengths = LENGTHS, repeated, isHardware }) => {
    const settings = { ...acnnLstmSchema.parse(SMALL), ...changed };
    const idsOf = (length, salt) =>
      new Int32Array(length).map((_, at) => (repeated ? 3 : 1 + ((at * at + 5 * at + salt) % (WORDS - 1))));
    const pairs = lengths.map(([first, second], index) => ({
      first: idsOf(first, index),
      second: idsOf(second, 7 * index + 2),
    }));
    const labels = new Float32Array(pairs.length).map((_, index) => index % 2);
    const embedding = randomValues(WORDS * DIMENSIONS, 'embedding').fill(0, 0, DIMENSIONS);
    const keyOf = (layer) => dropoutKey(1, 5, layer);

    const backend = await start(name);
    const graph = createGraph({ ...backend, info: { ...backend.info, software: !isHardware } }, true);
    const network = buildRanker(graph, [WORDS, DIMENSIONS], 6, settings);
    const given = Object.entries(network.weights.layouts).map(([key, { shape }]) => [
      key,
      { shape, values: randomValues(sizeOf(shape), key).map((value) => value * (shape[1] > 20 ? 0.3 : 1)) },
    ]);
    network.weights.write(Object.fromEntries(given));
    backend.write(network.table.values, embedding);
    backend.write(network.labels, labels);
    const program = await backend.compile([...graph.forward(), ...graph.backward()]);
    // A larger batch goes first, so that anything left over from it would show.
    network.feed(
      Array.from({ length: 6 }, (_, index) => ({ first: idsOf(9 + index, 1), second: idsOf(14 - index, 4) })),
      keyOf,
    );
    program.run();
    backend.write(network.loss, new Float32Array(1));
    network.feed(pairs, keyOf);
    program.run();

    const expected = await withStock(() => {
      const weights = Object.fromEntries(given.map(([key, { shape, values }]) => [key, tf.tensor(values, shape)]));
      const logitsOf = (current) => rank(tf.tensor(embedding, [WORDS, DIMENSIONS]), current, pairs, settings, keyOf);
      const { loss, gradients } = namedGradients(weights, (current) =>
        logisticLoss(logitsOf(current), tf.tensor(labels)),
      );
      const entries = Object.entries({ ...gradients, loss, logits: logitsOf(weights) });
      return Object.fromEntries(entries.map(([key, tensor]) => [key, tensor.dataSync()]));
    });
    expectClose(await network.readLogits(), expected.logits, 'logits');
    expectClose(await backend.read(network.loss), expected.loss, 'loss');
    for (const [key, { values }] of Object.entries(await network.weights.read('gradient'))) {
      const largest = Math.max(...expected[key].map(Math.abs));
      expectClose(values, expected[key], `gradient of ${key}`, 1e-4 * Math.min(1, Math.max(largest, 1e-2)));
    }
    expect(expected[given[0][0]].some(Boolean), 'the gradient reaches the first layer').toBe(true);
    backend.dispose();
  });

  test('Adam, over three steps', async () => {
    const backend = await start(name);
    const graph = createGraph(backend, true);
    const weights = createWeights(graph, { only: plainLayout([70]) });
    weights.write({ only: { shape: [70], values: randomValues(70, 'weights') } });
    const update = adam(graph, weights, 0.01);
    const program = await backend.compile([update.pass]);
    for (let step = 0; step < 3; step++) {
      backend.write(weights.gradient, randomValues(70, `${step}`));
      update.setStep(step);
      program.run();
    }
    const expected = await withStock(() => {
      const [values, means, squares] = [tf.tensor(randomValues(70, 'weights')), tf.zeros([70]), tf.zeros([70])].map(
        (x) => tf.variable(x),
      );
      for (let step = 0; step < 3; step++)
        stockAdam.adam({ values, means, squares }, tf.tensor(randomValues(70, `${step}`)), 0.01, step);
      const trained = values.dataSync();
      tf.dispose([values, means, squares]);
      return trained;
    });
    expectClose((await weights.read()).only.values, expected, 'weights', 1e-6);
    backend.dispose();
  });
});

import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { adagrad, sparseAdagrad } from '../../src/ops/adagrad/adagrad';
import * as stockAdagrad from '../../src/ops/adagrad/adagrad.stock';
import { createGraph } from '../../src/ops/graph';
import { createTable, lookup } from '../../src/ops/lookup/lookup';
import * as stockLookup from '../../src/ops/lookup/lookup.stock';
import { contrastWithNoise } from '../../src/ops/nce/nce';
import * as stockNce from '../../src/ops/nce/nce.stock';
import { classifyPairs } from '../../src/ops/pair-classifier/pair-classifier';
import * as stockClassifier from '../../src/ops/pair-classifier/pair-classifier.stock';
import { createWeights, plainLayout } from '../../src/ops/weights';
import { sumOf } from '../../src/stats/numbers';
import { layoutFor, randomValues, withStock } from './sequences';
import { BACKENDS, expectClose, start } from './support';

function filled(graph, values: Float32Array) {
  const activation = graph.activation(values.length);
  graph.backend.write(activation.values, values);
  return activation;
}

const valuesOf = ({ value, grads }) => [value, ...grads].map((tensor) => tensor.dataSync());

describe.each(BACKENDS)('against stock operations on %s', (name) => {
  async function withGraph(use: (graph, run: (...extra) => Promise<void>) => Promise<void>) {
    const backend = await start(name);
    const graph = createGraph(backend, true);
    await use(graph, async (...extra) =>
      (await backend.compile([...graph.forward(), ...graph.backward(), ...extra])).run(),
    );
    backend.dispose();
  }

  test.each([
    { pairs: 1, centre: false, scale: 1 },
    { pairs: 1, centre: true, scale: 1 },
    { pairs: 70, centre: true, scale: 1 },
    { pairs: 3, centre: false, scale: 100 },
  ])('pair classifier %o', ({ pairs, centre, scale }) =>
    withGraph(async (graph, run) => {
      const size = 67;
      const mirror = new Int32Array(size).map((_, at) => size - 1 - at);
      const given = [
        randomValues(pairs * size, 'features'),
        randomValues(size, 'weight').map((w) => w * scale),
        Float32Array.of(0.3),
      ];
      const labels = new Float32Array(pairs).map((_, pair) => pair % 2);
      const [features, weight, bias] = given.map((values) => filled(graph, values));
      const count = graph.count(pairs);
      graph.setCount(count, pairs);
      const classified = classifyPairs(graph, { ...features, size }, count, { weight, bias, mirror, centre });
      graph.backend.write(classified.labels, labels);
      await run();

      const expected = await withStock(() => {
        const lossOf = (x, w, b) =>
          stockClassifier.classifyPairs(tf.stack([x, x.reverse(1)]), w, b, tf.tensor1d(labels), centre);
        return valuesOf(
          tf.valueAndGrads(lossOf)([
            tf.tensor(given[0], [pairs, size]),
            tf.tensor(given[1], [1, size]),
            tf.tensor(given[2]),
          ]),
        );
      });
      const arrays = [classified.loss, features.gradient, weight.gradient, bias.gradient];
      for (const [at, array] of arrays.entries())
        expectClose(await graph.backend.read(array), expected[at], `result ${at}`);
    }),
  );

  test.each([
    { lengths: [1], noiseWords: 1 },
    { lengths: [3, 1, 512, 9], noiseWords: 37 },
  ])('NCE %o', ({ lengths, noiseWords }) =>
    withGraph(async (graph, run) => {
      const [size, wide, count, tokens, width] = [36, 40, lengths.length, sumOf(lengths), Math.max(...lengths)];
      const given = [count * size, tokens * size, (tokens + count * noiseWords) * wide].map((length, at) =>
        randomValues(length, `${at}`),
      );
      const [sentence, history, targets] = given.map((values) => filled(graph, values));
      const layout = layoutFor(graph, graph.count(count), lengths);
      const loss = contrastWithNoise(graph, {
        layout,
        sentence: { ...sentence, rows: layout.sentences, columns: size },
        history: { ...history, rows: layout.positions, columns: size },
        targets,
        noiseWords,
      });
      await run();

      const expected = await withStock(() => {
        const startOf = (n) => sumOf(lengths.slice(0, n));
        const padRows = (rows) =>
          tf.stack(
            lengths.map((length, n) =>
              rows.slice(startOf(n), length).pad([
                [0, width - length],
                [0, 0],
              ]),
            ),
          );
        const lossOf = (s, h, t) => {
          const [truth, noise] = tf.split(t, [tokens, count * noiseWords]);
          return stockNce.contrastWithNoise(s, padRows(h), padRows(truth), noise.reshape([count, -1, wide]), lengths);
        };
        return valuesOf(
          tf.valueAndGrads(lossOf)(given.map((values, at) => tf.tensor(values).reshape([-1, at < 2 ? size : wide]))),
        );
      });
      expectClose([sumOf(await graph.backend.read(loss))], expected[0], 'loss');
      expectClose(await graph.backend.read(sentence.gradient), expected[1], 'dSentence', 1e-5);
      expectClose(await graph.backend.read(history.gradient), expected[2], 'dHistory', 1e-5);
      const trained = expected[3].map((value, at) => (at % wide <= size ? value : 0));
      expectClose(await graph.backend.read(targets.gradient), trained, 'dTargets', 1e-5);
    }),
  );

  test('lookup and sparse Adagrad: repeats are summed, and other rows and the padding stay', () =>
    withGraph(async (graph, run) => {
      const [words, columns, ids] = [9, 8, Int32Array.of(3, 0, 8, 3, 1, 3, 0)];
      const initial = randomValues(words * columns, 'table').fill(0, 0, columns);
      const upstream = randomValues(ids.length * columns, 'slots');
      const rows = lookup(graph, createTable(graph, words, columns), ids.length);
      const update = sparseAdagrad(graph, rows, 0.01, 0.1);
      graph.backend.write(rows.table.values, initial);
      graph.backend.write(rows.gradient, upstream);
      for (let step = 0; step < 2; step++) {
        rows.setIds(ids);
        update.setIds(ids);
        await run(update.pass);
      }

      const [slots, table] = await withStock(() => {
        const weight = stockAdagrad.stockWeight([words, columns], initial, 0.01);
        const steps = [0, 1].map(() => {
          const found = stockLookup.lookup(weight.values, ids);
          const { value, grad } = tf.valueAndGrad(found.spread)(found.rows, tf.tensor(upstream, [ids.length, columns]));
          stockAdagrad.sparseAdagrad(weight, found.distinct, grad, 0.1);
          return [value.dataSync(), weight.values.dataSync()];
        });
        tf.dispose(weight);
        return steps[1];
      });
      expectClose(await graph.backend.read(rows.values), slots, 'slots', 1e-6);
      const trained = await graph.backend.read(rows.table.values);
      expectClose(trained, table, 'table', 1e-6);
      const changed = new Set(
        [...trained.keys()].filter((at) => trained[at] !== initial[at]).map((at) => Math.floor(at / columns)),
      );
      expect([...changed]).toEqual([1, 3, 8]);
    }));

  test('dense Adagrad, with a rate and a decay for each weight', () =>
    withGraph(async (graph, run) => {
      const rules = { first: { size: 70, rate: 0.1, decay: 0.5 }, second: { size: 1, rate: 0.02, decay: 0 } };
      const each = (make) => Object.fromEntries(Object.entries(rules).map(([key, rule]) => [key, make(rule, key)]));
      const weights = createWeights(
        graph,
        each(({ size }) => plainLayout([size])),
      );
      weights.write(each(({ size }, key) => ({ shape: [size], values: randomValues(size, key) })));
      each(({ size }, key) => graph.backend.write(weights.parts[key].gradient, randomValues(size, `d${key}`)));
      const { pass } = adagrad(graph, weights, 0, (key) => rules[key]);
      await run(pass, pass);

      const trained = await weights.read();
      for (const [key, { size, rate, decay }] of Object.entries(rules)) {
        const expected = await withStock(() => {
          const weight = stockAdagrad.stockWeight([size], randomValues(size, key), 0);
          for (let step = 0; step < 2; step++)
            stockAdagrad.adagrad(weight, tf.tensor(randomValues(size, `d${key}`)), rate, decay);
          const values = weight.values.dataSync();
          tf.dispose(weight);
          return values;
        });
        expectClose(trained[key].values, expected, key, 1e-6);
      }
    }));
});

import { describe, expect, test } from 'vitest';
import { buildRanker } from '../../src/models/acnn-lstm/network';
import { acnnLstmSchema } from '../../src/models/acnn-lstm/settings';
import { featureMapOf } from '../../src/models/bi-cnn-mi/features';
import { buildPairNetwork } from '../../src/models/bi-cnn-mi/network';
import { biCnnMiSchema } from '../../src/models/bi-cnn-mi/settings';
import { buildLanguageNetwork, targetTable } from '../../src/models/cnn-lm/network';
import { cnnLmSchema } from '../../src/models/cnn-lm/settings';
import { capacityFor } from '../../src/models/cnn-sm/cnn-sm';
import { createGraph } from '../../src/ops/graph';
import { sumOf } from '../../src/stats/numbers';
import { BACKENDS, expectClose, golden, start, tableGradient, unpadded } from './support';

/** The reference masks row 0 where we keep it at zero. */
const withZeroPadding = ({ shape, values }) => values.slice().fill(0, 0, shape[1]);

function expectGradients(actual, expected) {
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort());
  for (const name of Object.keys(expected)) {
    // Many gradients are far below 1e-4, so the bound is scaled down to each tensor's largest.
    const largest = Math.max(...expected[name].values.map(Math.abs));
    expectClose(actual[name].values, expected[name].values, `gradient of ${name}`, 1e-4 * Math.min(1, largest));
  }
}

describe.each(BACKENDS)('against PyTorch on %s', (name) => {
  test('Bi-CNN-MI: logits, every grid, the loss and every gradient', async () => {
    const { weight, input, expected, gradient } = golden('bi-cnn-mi');
    const [firsts, seconds] = [unpadded(input.first), unpadded(input.second)];
    const examples = firsts.map((first, index) => ({
      first,
      second: seconds[index],
      label: input.labels.values[index],
    }));
    const settings = biCnnMiSchema.parse({});
    const { levels, mirror, size } = featureMapOf(settings);
    const backend = await start(name);
    const graph = createGraph(backend, true);
    const capacity = capacityFor(
      [...firsts, ...seconds].map(({ length }) => length),
      14,
    );
    const network = buildPairNetwork(graph, weight.embedding.shape, capacity, settings, mirror);
    network.weights.write(weight);
    backend.write(network.vectors.table.values, withZeroPadding(weight.embedding));
    const program = await backend.compile([...graph.forward(), ...graph.backward()]);
    // Another batch goes first, so that anything left over from it would show.
    network.feed(examples.toReversed());
    program.run();
    backend.write(network.loss, new Float32Array(1));
    const ids = network.feed(examples);
    program.run();

    const scores = await backend.read(network.scores);
    const logits = [0, 1].flatMap((order) =>
      examples.map((_, pair) => scores[2 * pair + order] + weight['classifier.bias'].values[0]),
    );
    expectClose(logits, expected.logits.values, 'logits');
    const features = await backend.read(network.features.values);
    for (const { name: level, offset, maps, grid } of levels) {
      const own = examples.flatMap((_, pair) => [
        ...features.subarray(pair * size + offset).subarray(0, maps * grid * grid),
      ]);
      expectClose(own, expected[`grid.${level}`].values, `grid ${level}`);
    }
    expectClose(await backend.read(network.loss), expected.loss.values, 'loss');
    const embedding = { values: await tableGradient(backend, network.vectors, ids) };
    expectGradients({ ...(await network.weights.read('gradient')), embedding }, gradient);
    graph.dispose();
    expect(backend.memory().buffers).toBe(0);
    backend.dispose();
  });

  test('CNN-LM: the loss and every gradient', async () => {
    const { weight, input, expected, gradient } = golden('cnn-lm');
    const sentences = unpadded(input.ids);
    const dimensions = weight.embedding.shape[1];
    const backend = await start(name);
    const graph = createGraph(backend, true);
    const capacity = capacityFor(
      sentences.map(({ length }) => length),
      4,
    );
    const network = buildLanguageNetwork(graph, weight.embedding.shape, capacity, cnnLmSchema.parse({}));
    network.weights.write(weight);
    backend.write(network.inputs.table.values, withZeroPadding(weight.embedding));
    backend.write(
      network.targets.table.values,
      targetTable(weight.output, weight.output_bias.values, input.unigram.values, 20),
    );
    const program = await backend.compile([...graph.forward(), ...graph.backward()]);
    const noise = Int32Array.from(input.noise.values);
    network.feed({ sentences: sentences.toReversed(), noise });
    program.run();
    backend.write(network.loss, new Float32Array(4));
    const ids = network.feed({ sentences, noise });
    program.run();

    expectClose([sumOf(await backend.read(network.loss))], expected.loss.values, 'loss');
    const targets = await tableGradient(backend, network.targets, ids.targets);
    const columnsOfTargets = (isWanted) => ({ values: targets.filter((_, at) => isWanted(at % (dimensions + 4))) });
    expectGradients(
      {
        ...(await network.weights.read('gradient')),
        embedding: { values: await tableGradient(backend, network.inputs, ids.inputs) },
        output: columnsOfTargets((column) => column < dimensions),
        output_bias: columnsOfTargets((column) => column === dimensions),
      },
      gradient,
    );
    expect(columnsOfTargets((column) => column > dimensions).values.every((value) => value === 0)).toBe(true);
    backend.dispose();
  });

  test('ACNN-LSTM: logits, the loss and every gradient', async () => {
    const { weight, input, expected, gradient } = golden('acnn-lstm');
    const seconds = unpadded(input.second);
    const pairs = unpadded(input.first).map((first, index) => ({ first, second: seconds[index] }));
    const sizes = { length: 14, filters: 6, cells: 5, hidden: 7, out: 9, head: [17, 13, 11, 10] };
    const settings = acnnLstmSchema.parse({ ...sizes, encoderDropout: 0, headDropout: 0 });
    const backend = await start(name);
    const graph = createGraph(backend, true);
    const network = buildRanker(graph, weight.embedding.shape, pairs.length, settings);
    network.weights.write(weight);
    backend.write(network.table.values, withZeroPadding(weight.embedding));
    backend.write(network.labels, input.labels.values);
    const program = await backend.compile([...graph.forward(), ...graph.backward()]);
    network.feed(pairs.map(({ first, second }) => ({ first: second, second: first })));
    program.run();
    backend.write(network.loss, new Float32Array(1));
    network.feed(pairs);
    program.run();

    expectClose(await network.readLogits(), expected.logits.values, 'logits');
    expectClose(await backend.read(network.loss), expected.loss.values, 'loss');
    expectGradients(await network.weights.read('gradient'), gradient);
    backend.dispose();
  });
});

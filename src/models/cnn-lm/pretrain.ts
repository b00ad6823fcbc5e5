import { createRandom, normal } from '../../base/random';
import { type Tensors, tensorOf } from '../../base/tensor';
import { MAX_TOKENS, tokenise } from '../../data/tokens';
import { vectorOf } from '../../data/vectors/word-vectors';
import { createGraph } from '../../ops/graph';
import { capacityFor, initialSentenceWeights, sentenceLayouts } from '../cnn-sm/cnn-sm';
import type { ModelWeights, TrainContext } from '../model';
import { networkStage } from '../network/stage';
import { createVocabulary, embeddingOf } from '../network/vocabulary';
import { buildLanguageNetwork, languageLayouts, languageTrainer, targetTable } from './network';
import type { CnnLmSettings } from './settings';

const OUTPUT_SPREAD = 0.05;

/** The dense layers start as PyTorch's do: uniform within 1 / √fan-in. */
export function initialLanguageWeights(dimensions: number, settings: CnnLmSettings, seed: number): Tensors {
  const layouts = languageLayouts(dimensions, settings);
  const tensors = initialSentenceWeights(dimensions, settings, seed);
  for (const name of ['sentence.weight', 'sentence.bias', 'history.weight']) {
    const reach = layouts[name.replace('bias', 'weight')].shape[1] ** -0.5;
    const random = createRandom(seed, name);
    tensors[name] = tensorOf(layouts[name].shape, () => (2 * random() - 1) * reach);
  }
  return tensors;
}

/** The biases start at the log unigram probability. */
export function initialTargets(
  unigram: Float64Array,
  dimensions: number,
  noiseWords: number,
  seed: number,
): Float32Array {
  const random = createRandom(seed, 'output');
  const output = tensorOf([unigram.length, dimensions], () => OUTPUT_SPREAD * normal(random));
  return targetTable(output, unigram.map(Math.log), unigram, noiseWords);
}

async function readCorpus(context: TrainContext<CnnLmSettings>): Promise<{ words: string[]; sentences: Int32Array[] }> {
  const { words, idsOf } = createVocabulary();
  const sentences: Int32Array[] = [];
  let skipped = 0;
  for (const text of [...context.train.flatMap(({ first, second }) => [first, second]), ...context.text]) {
    const tokens = tokenise(text);
    if (tokens.length > MAX_TOKENS) skipped++;
    else if (tokens.length > 0) sentences.push(idsOf(tokens));
    if (sentences.length % 1024 === 0) await context.breathe();
  }
  if (skipped > 0) context.warn(`Sentences of more than ${MAX_TOKENS} tokens, left out of pretraining: ${skipped}.`);
  return { words, sentences };
}

function allTokens(sentences: readonly Int32Array[]): Int32Array {
  const tokens = new Int32Array(sentences.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const sentence of sentences) {
    tokens.set(sentence, at);
    at += sentence.length;
  }
  return tokens;
}

/** Trains CNN-LM, and keeps CNN-SM: the word vectors and the two blocks. */
export async function pretrain(context: TrainContext<CnnLmSettings>): Promise<ModelWeights> {
  const { settings, seed, vectors, backend } = context;
  const { dimensions } = vectors;
  const { words, sentences } = await readCorpus(context);
  const tokens = allTokens(sentences);
  const unigram = new Float64Array(words.length);
  for (const id of tokens) unigram[id] += 1 / tokens.length;

  const graph = createGraph(backend, true);
  try {
    const capacity = capacityFor(
      sentences.map(({ length }) => length),
      settings.batchSize,
    );
    const network = buildLanguageNetwork(graph, [words.length, dimensions], capacity, settings);
    const embedding = embeddingOf(words, dimensions, (word) => vectorOf(vectors, word));
    backend.write(network.inputs.table.values, embedding.values);
    backend.write(network.targets.table.values, initialTargets(unigram, dimensions, settings.noiseWords, seed));
    network.weights.write(initialLanguageWeights(dimensions, settings, seed));

    const stage = networkStage(backend, await languageTrainer(graph, network, settings), {
      ...settings,
      name: 'pretrain',
      seed,
      examples: sentences.length,
      shuffle: true,
      batchOf(chosen, step) {
        const random = createRandom(seed, 'noise', step);
        // A word drawn from the text is a word drawn by its frequency.
        const noise = new Int32Array(chosen.length * settings.noiseWords).map(
          () => tokens[Math.floor(random() * tokens.length)],
        );
        return { sentences: chosen.map((index) => sentences[index]), noise };
      },
    });
    await context.run(stage);

    const trained = await network.weights.read();
    const kept = Object.keys(sentenceLayouts(dimensions, settings)).map((name) => [name, trained[name]] as const);
    embedding.values = await backend.read(network.inputs.table.values);
    return { model: 'cnn-lm', settings, vocabulary: words, tensors: { embedding, ...Object.fromEntries(kept) } };
  } finally {
    graph.dispose();
  }
}

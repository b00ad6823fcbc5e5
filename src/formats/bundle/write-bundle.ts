import type { Backend } from '../../backends/backend';
import type { WordVectors } from '../../data/vectors/word-vectors';
import type { ModelWeights } from '../../models/model';
import { predictOnce } from '../../training/predictor';
import { MODEL_FORMAT_VERSION, PRETRAINING_MODEL, type TrainedModel } from '../../training/trained-model';
import { withWholeTable } from '../../training/whole-table';
import { writeSafetensors } from '../safetensors';
import { CHECK_PAIRS } from './check-pairs';
import { configToJson } from './config';
import {
  type BundleFiles,
  CARD_FILE,
  CHECKS_FILE,
  CONFIG_FILE,
  FEATURES_FILE,
  SENTENCES_FILE,
  VOCABULARY_FILE,
  WEIGHTS_FILE,
} from './files';
import { modelCard } from './model-card';
import { pythonFiles } from './python';

async function checksOf(weights: ModelWeights, backend: Backend): Promise<unknown> {
  const logits = await predictOnce(weights, CHECK_PAIRS, backend);
  const pairs = CHECK_PAIRS.map((pair, index) => ({ ...pair, logit: logits[index] }));
  return { formatVersion: MODEL_FORMAT_VERSION, pairs };
}

/**
 * A model fresh from training needs its `vectors`; one that came from a bundle does not. A pretraining result scores
 * no pairs, so it has no table, checks or Python. config.json comes last, as the mark of a finished bundle.
 */
export async function writeBundle(
  trained: TrainedModel,
  backend: Backend,
  vectors?: WordVectors,
): Promise<BundleFiles> {
  const { config, sentenceHashes } = trained;
  const scoresPairs = config.model !== PRETRAINING_MODEL;
  const weights = scoresPairs && vectors ? withWholeTable(trained.weights, vectors) : trained.weights;
  const files: BundleFiles = new Map([[WEIGHTS_FILE, writeSafetensors(weights.tensors)]]);
  const addText = (name: string, text: string): unknown => files.set(name, new TextEncoder().encode(text));
  const addJson = (name: string, value: unknown, indent = 0): unknown =>
    addText(name, `${JSON.stringify(value, null, indent)}\n`);

  addJson(VOCABULARY_FILE, weights.vocabulary);
  if (weights.features) addJson(FEATURES_FILE, weights.features);
  if (sentenceHashes) addJson(SENTENCES_FILE, sentenceHashes);
  if (scoresPairs) {
    addJson(CHECKS_FILE, await checksOf(weights, backend), 2);
    for (const [name, source] of pythonFiles(config.model)) addText(name, source);
  }
  addText(CARD_FILE, modelCard(config));
  addJson(CONFIG_FILE, configToJson(config), 2);
  return files;
}

import { kFolds, pick } from '../../src/data/splits';
import { type Metrics, meanMetrics, scoreLogits } from '../../src/stats/score-logits';
import { CORPORA, type CorpusName, labelledPairs } from './corpora';
import { type System, trainAndScore } from './runs';

const FOLDS = 4;

/** The mean over folds of a corpus's training file. Its dev file picks the epoch, and its test file is never opened. */
export async function crossValidate(system: System, corpus: CorpusName): Promise<Metrics> {
  const pairs = await labelledPairs(CORPORA[corpus].train);
  const dev = await labelledPairs(CORPORA[corpus].dev);
  const folds: Metrics[] = [];
  for (const split of kFolds(pairs, FOLDS, 1)) {
    const heldOut = pick(pairs, split.heldOut);
    const [{ logits, cutoff }] = await trainAndScore(system, 1, {
      train: pick(pairs, split.train),
      dev,
      scored: [heldOut],
    });
    folds.push(scoreLogits(logits, heldOut, cutoff));
  }
  return meanMetrics(folds);
}

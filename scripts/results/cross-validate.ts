import { kFolds, pick } from '../../src/data/splits';
import { meanOf } from '../../src/stats/numbers';
import { type Metrics, meanMetrics, scoreLogits } from '../../src/stats/score-logits';
import { CORPORA, type CorpusName, labelledPairs } from './corpora';
import { type Scored, type System, trainAndScore } from './runs';

const FOLDS = 4;

/**
 * The mean over folds of a corpus's training file. Its dev file picks the epoch, and its test file is never opened.
 * Several seeds are an ensemble: their logits are averaged.
 */
export async function crossValidate(system: System, corpus: CorpusName, seeds = [1]): Promise<Metrics> {
  const pairs = await labelledPairs(CORPORA[corpus].train);
  const dev = await labelledPairs(CORPORA[corpus].dev);
  const folds: Metrics[] = [];
  for (const split of kFolds(pairs, FOLDS, 1)) {
    const heldOut = pick(pairs, split.heldOut);
    const data = { train: pick(pairs, split.train), dev, scored: [heldOut] };
    const runs: Scored[] = [];
    for (const seed of seeds) runs.push(...(await trainAndScore(system, seed, data)));
    const logits = heldOut.map((_, pair) => meanOf(runs.map((run) => run.logits[pair])));
    folds.push(scoreLogits(logits, heldOut, runs[0].cutoff));
  }
  return meanMetrics(folds);
}

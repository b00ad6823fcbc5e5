import { createRandom, shuffled } from '../../base/random';
import type { Pair } from '../../data/dataset';
import { minimise } from './lbfgs';
import { logisticObjective, type Problem, summedLoss } from './logistic';

/** Strongest first, so that each fit starts from the last. */
const PENALTIES = [300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03];
/** For a file too small to hold any pairs out of. */
const FALLBACK = 3;
const FOLDS = 5;
/** Once this many pairs are held out, further folds would not change the choice. */
const ENOUGH_HELD_OUT = 5000;

/** The rows of each fold. A ranking set is never divided. */
function foldsOf(pairs: readonly Pair[], seed: number): number[][] {
  const units = new Map<string | number, number[]>();
  for (const [row, pair] of pairs.entries()) {
    const key = pair.set ?? row;
    units.get(key)?.push(row) ?? units.set(key, [row]);
  }
  const order = shuffled([...units.values()], createRandom(seed, 'penalty'));
  return Array.from({ length: FOLDS }, (_, fold) => order.filter((_, index) => index % FOLDS === fold).flat());
}

/** Weakens the penalty until the loss in cross-validation inside the training pairs stops falling. */
export async function choosePenalty(
  problem: Problem,
  pairs: readonly Pair[],
  seed: number,
  breathe: () => Promise<void>,
): Promise<number> {
  const folds = foldsOf(pairs, seed);
  if (folds.some((rows) => rows.length < 2)) return FALLBACK;
  const trials = folds.slice(0, Math.ceil(ENOUGH_HELD_OUT / folds[0].length)).map((heldOut) => ({
    heldOut,
    rows: folds
      .filter((other) => other !== heldOut)
      .flat()
      .sort((a, b) => a - b),
    weights: new Float64Array(problem.design.columns + 1) as Float64Array,
  }));

  let best = { penalty: FALLBACK, loss: Number.POSITIVE_INFINITY };
  for (const penalty of PENALTIES) {
    let loss = 0;
    for (const trial of trials) {
      trial.weights = minimise(logisticObjective(problem, trial.rows, penalty), trial.weights, 40, 1e-5);
      loss += summedLoss(problem, trial.weights, trial.heldOut);
      await breathe();
    }
    if (loss >= best.loss) break;
    best = { penalty, loss };
  }
  return best.penalty;
}

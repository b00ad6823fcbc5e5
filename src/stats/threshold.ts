import { accuracyOf, answersOf, confusionOf, f1Of } from './classification';
import { stepsOf } from './curves';
import { type Numbers, sumOf } from './numbers';

export type Goal = 'accuracy' | 'f1';

/**
 * The logit above which to answer "paraphrase" so as to do best on these pairs: midway between two neighbouring
 * logits. Among equally good cuts it is the one nearest the usual one.
 */
export function bestCut(logits: Numbers, labels: Numbers, goal: Goal, usual = 0): number {
  const scoreOf = goal === 'accuracy' ? accuracyOf : f1Of;
  const positives = sumOf(labels);
  const negatives = labels.length - positives;
  const steps = stepsOf(logits, labels);
  const noneAbove = { logit: steps[0].logit + 2, truePositives: 0, falsePositives: 0 };

  let best = { cut: usual, score: scoreOf(confusionOf(answersOf(logits, usual).predicted, labels)) };
  [noneAbove, ...steps].forEach(({ logit, truePositives, falsePositives }, at) => {
    const cut = at < steps.length ? (logit + steps[at].logit) / 2 : logit - 1;
    const score = scoreOf({
      truePositives,
      falsePositives,
      falseNegatives: positives - truePositives,
      trueNegatives: negatives - falsePositives,
    });
    const isNearer = Math.abs(cut - usual) < Math.abs(best.cut - usual);
    if (score > best.score || (score === best.score && isNearer)) best = { cut, score };
  });
  return best.cut;
}

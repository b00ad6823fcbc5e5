import { isConstant } from './correlation';
import { precisionRecallCurve, stepsOf } from './curves';
import { meanOf, type Numbers, pick, sumOf } from './numbers';
import { forEachTie } from './order';

// Each measures one set. None breaks a tie by position, since files often list the best candidate first,
// and each is null where every order would be as good as any other.

export function averagePrecision(outputs: Numbers, labels: Numbers): number | null {
  return precisionRecallCurve(stepsOf(outputs, labels))?.area ?? null;
}

/** The mean over all orders: with k paraphrases among n, (k − 1 + (n − k) Hₙ / n) / (n − 1). */
export function chanceAveragePrecision(labels: Numbers): number | null {
  if (isConstant(labels)) return null;
  const [n, k] = [labels.length, sumOf(labels)];
  const harmonic = sumOf(Array.from(labels, (_, place) => 1 / (place + 1)));
  return (k - 1 + ((n - k) * harmonic) / n) / (n - 1);
}

/** 1 / the rank of the first paraphrase, averaged over all orders of tied outputs. */
export function reciprocalRank(outputs: Numbers, labels: Numbers): number | null {
  const first = stepsOf(outputs, labels).find((step) => step.truePositives > 0);
  if (!first || isConstant(labels)) return null;
  const ahead = Array.from(outputs).filter((output) => output > first.logit).length;
  const tied = first.truePositives + first.falsePositives - ahead;

  let expected = 0;
  let noneYet = 1;
  for (let place = 0; place <= tied - first.truePositives; place++) {
    const here = first.truePositives / (tied - place);
    expected += (noneYet * here) / (ahead + place + 1);
    noneYet *= 1 - here;
  }
  return expected;
}

function discountedGain(outputs: Numbers, gains: Numbers): number {
  let sum = 0;
  forEachTie(outputs, (tied, start) => {
    const gain = meanOf(pick(gains, tied));
    for (let place = start; place < start + tied.length; place++) sum += gain / Math.log2(place + 2);
  });
  return sum;
}

/** Normalised discounted cumulative gain. The gain is the grade itself, raised so that none is negative. */
export function ndcg(outputs: Numbers, grades: Numbers): number | null {
  if (isConstant(grades)) return null;
  const floor = Array.from(grades).reduce((lowest, grade) => Math.min(lowest, grade), 0);
  const gains = Float64Array.from(grades, (grade) => grade - floor);
  return discountedGain(outputs, gains) / discountedGain(gains, gains);
}

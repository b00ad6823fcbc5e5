import { describe, expect, test } from 'vitest';
import { accuracyOf, answersOf, confusionOf, f1Of } from '../../../src/stats/classification';
import { calibrationOf, precisionRecallCurve, rocCurve, stepsOf } from '../../../src/stats/curves';
import { studentCritical, studentTails } from '../../../src/stats/distributions';
import { difference, estimate, sampleOf } from '../../../src/stats/estimate';
import { holm } from '../../../src/stats/holm';
import { wilson } from '../../../src/stats/intervals';
import { mcNemar } from '../../../src/stats/mcnemar';
import { measureSets, truthOf } from '../../../src/stats/measures';
import { meanOfDefined } from '../../../src/stats/numbers';
import { scoreLogits } from '../../../src/stats/score-logits';
import { pairedBootstrap } from '../../../src/stats/seeds';
import { bestCut } from '../../../src/stats/threshold';
import recorded from '../../fixtures/statistics.json';

/** Any nesting of numbers, as a matcher that allows rounding. */
function near(value, digits = 9) {
  if (typeof value === 'number') return expect.closeTo(value, digits);
  if (Array.isArray(value)) return value.map((item) => near(item, digits));
  if (value === null) return null;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, near(item, digits)]));
}

describe.each(recorded.scored.map((scored, at) => [['few ties', 'many ties'][at], scored]))('%s', (_, scored) => {
  const { logits } = scored;
  const gold = scored.scores.map((score, at) => ({ score, label: score > 2 ? 1 : 0, set: `${Math.floor(at / 4)}` }));
  const labels = gold.map((pair) => pair.label);
  const runs = [answersOf(logits)];

  test('metrics', () => {
    const { accuracy, f1, logLoss, pearson, spearman, sets } = scored;
    const undefinedSets = sets.setPearson.filter((r) => r === null).length;
    const [setPearson, setSpearman] = [sets.setPearson, sets.setSpearman].map(meanOfDefined);
    expect(undefinedSets).toBeGreaterThanOrEqual(2);
    expect(scoreLogits(logits, gold)).toEqual(
      near({ pairs: gold.length, accuracy, f1, logLoss, pearson, spearman, setPearson, setSpearman, undefinedSets }),
    );
  });

  test.each(Object.keys(scored.sets))('%s in each set, and its mean', (measure) => {
    expect(measureSets(measure, logits, truthOf(gold))).toEqual(near(scored.sets[measure]));
    expect(estimate(measure, runs, sampleOf(gold)).value).toBeCloseTo(meanOfDefined(scored.sets[measure]), 9);
  });

  test.each(['accuracy', 'f1', 'logLoss', 'pearson'])('%s from sums', (measure) => {
    expect(estimate(measure, runs, sampleOf(gold)).value).toBeCloseTo(scored[measure], 9);
  });

  test('curves', () => {
    expect(rocCurve(stepsOf(logits, labels))).toEqual(near(scored.roc));
    expect(precisionRecallCurve(stepsOf(logits, labels))).toEqual(near(scored.precisionRecall));
    const { bins } = calibrationOf(logits, labels);
    expect(bins.map((bin) => bin.output)).toEqual(near(scored.calibration.outputs));
    expect(bins.map((bin) => bin.paraphrases.value)).toEqual(near(scored.calibration.shares));
  });

  test('the best threshold', () => {
    const at = (goal) => confusionOf(answersOf(logits, bestCut(logits, labels, goal)).predicted, labels);
    expect(accuracyOf(at('accuracy'))).toBeCloseTo(scored.bestAccuracy, 12);
    expect(f1Of(at('f1'))).toBeCloseTo(scored.bestF1, 12);
  });

  test('bootstrap intervals, within the noise of resampling', () => {
    const alone = sampleOf(
      gold.map((pair) => ({ ...pair, set: null })),
      20_000,
    );
    expect(estimate('f1', runs, alone).interval).toEqual(near(scored.f1Interval, 2));
    expect(estimate('pearson', runs, alone).interval).toEqual(near(scored.pearsonInterval, 2));
    expect(estimate('accuracy', runs, sampleOf(gold, 20_000)).interval).toEqual(near(scored.accuracyIntervalBySet, 2));
  });
});

test.each(recorded.wilson)('Wilson interval of %d in %d', (right, pairs, low, high) => {
  expect(wilson(right, pairs)).toEqual(near({ value: right / pairs, low, high }));
});

test.each(recorded.mcNemar)('McNemar of %d against %d', (first, second, p) => {
  expect(mcNemar(first, second) / p).toBeCloseTo(1, 7);
});

test.each(recorded.holm)('Holm of %j', (family, adjusted) => {
  expect(holm(family)).toEqual(near(adjusted));
});

test.each(recorded.student)("Student's t of %d with %d degrees", (t, degrees, p, critical) => {
  expect(studentTails(t, degrees) / p).toBeCloseTo(1, 8);
  expect(studentCritical(degrees)).toBeCloseTo(critical, 7);
});

test("where only seeds vary, the paired bootstrap is Welch's test", () => {
  const { first, second, p, interval } = recorded.welch;
  const steady = (values) => values.map((value) => ({ value, replicates: new Float64Array(10).fill(value) }));
  const result = pairedBootstrap(steady(first), steady(second), 1000);
  expect([result.p, result.low, result.high]).toEqual(near([p, ...interval], 7));
});

test('for two single runs, the paired bootstrap of a mean is the paired t test', () => {
  const { labels, first, second, p } = recorded.paired;
  const sample = sampleOf(
    labels.map((label) => ({ label, score: null, set: null })),
    20_000,
  );
  const result = difference('logLoss', [answersOf(first)], [answersOf(second)], sample);
  expect(result.p / p).toBeCloseTo(1, 1);
});

import { createRandom, normal } from '../../../src/base/random';
import { answersOf } from '../../../src/stats/classification';
import { difference, sampleOf } from '../../../src/stats/estimate';

const RESAMPLES = 200;

/**
 * Two models on one fresh test split. A logit is the truth, plus how hard the pair (and its set) is for that model,
 * plus how good the seed turned out, plus the seed's own noise on that pair.
 */
export function simulate(trial, { pairs = 240, setSize = 0, seeds = [1, 1], seedEffect = 0, quirk = 0.7, lead = 0 }) {
  const random = createRandom(trial, 'simulation');
  const draw = (count, scale) => Array.from({ length: count }, () => scale * normal(random));
  const setOf = (at) => (setSize ? Math.floor(at / setSize) : at);
  const gold = Array.from({ length: pairs }, (_, at) => {
    const score = 1 + Math.floor(random() * 5);
    return { score, label: score > 2 ? 1 : 0, set: setSize ? `${setOf(at)}` : null };
  });
  const hardness = draw(pairs, 0.7);
  const groups = seeds.map((count, model) => {
    const quirks = draw(pairs, quirk);
    return draw(count, seedEffect).map((luck) => {
      const strength = 0.7 + luck + (model === 0 ? lead : 0);
      const logitOf = (pair, at) =>
        (2 * pair.label - 1) * (strength + hardness[at] + quirks[setOf(at)]) + 0.5 * normal(random);
      return answersOf(gold.map(logitOf));
    });
  });
  return { groups, sample: sampleOf(gold, RESAMPLES, trial) };
}

export function rejectionRate(measure, design, trials) {
  let rejected = 0;
  for (let trial = 0; trial < trials; trial++) {
    const { groups, sample } = simulate(trial, design);
    if (difference(measure, groups[0], groups[1], sample).p < 0.05) rejected++;
  }
  return rejected / trials;
}

export const EQUAL_MODELS = [
  ['McNemar', 'accuracy', {}],
  ['F1 of single runs', 'f1', {}],
  ['accuracy, by set', 'accuracy', { setSize: 4 }],
  ['per-set Pearson', 'setPearson', { setSize: 4 }],
  ['5 seeds that differ only pair by pair', 'accuracy', { seeds: [5, 5] }],
  ['5 seeds of unequal quality', 'accuracy', { seeds: [5, 5], seedEffect: 0.2 }],
  ['3 seeds of unequal quality', 'f1', { seeds: [3, 3], seedEffect: 0.2 }],
  ['two sets of 5 seeds of one model', 'accuracy', { seeds: [5, 5], seedEffect: 0.2, quirk: 0 }],
  ['3 seeds, by set', 'setPearson', { seeds: [3, 3], seedEffect: 0.1, setSize: 4 }],
];

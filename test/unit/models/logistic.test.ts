import { expect, test } from 'vitest';
import { createRandom, normal } from '../../../src/base/random';
import type { Pair } from '../../../src/data/dataset';
import { buildDesign } from '../../../src/models/linear/design';
import type { Features } from '../../../src/models/linear/features';
import { ITERATIONS_PER_EPOCH } from '../../../src/models/linear/fit';
import { minimise } from '../../../src/models/linear/lbfgs';
import { logisticObjective } from '../../../src/models/linear/logistic';
import { choosePenalty } from '../../../src/models/linear/penalty';
import { preconditionerOf } from '../../../src/models/linear/preconditioner';
import { sigmoid } from '../../../src/stats/numbers';

const breathe = async () => {};

/** 21 nearly collinear features and an indicator. `signal` is how much the targets depend on them. */
async function problemWith(signal: number) {
  const random = createRandom(1, 'logistic');
  const causes = Array.from({ length: 300 }, () => normal(random));
  const pairs = causes.map(
    (cause): Pair => ({
      first: `${cause}`,
      second: '',
      label: random() < sigmoid(signal * cause) ? 1 : 0,
      score: null,
      set: null,
    }),
  );
  const features: Features<number> = {
    prepare: (batch) => batch.map((pair) => Number(pair.first)),
    groups: [
      { kind: 'sparse', name: 'sign', title: '', scale: 0.5, read: (cause) => new Set([`${Math.sign(cause)}`]) },
      {
        kind: 'dense',
        name: 'copies',
        title: '',
        scale: 1,
        size: 21,
        read: (cause) => Array.from({ length: 21 }, () => cause + 0.05 * normal(random)),
      },
    ],
  };
  const design = await buildDesign(features, pairs, breathe);
  const targets = Float64Array.from(pairs, (pair) => pair.label ?? 0);
  return { pairs, problem: { design, targets, preconditioner: preconditionerOf(design, pairs.length) } };
}

test('the gradient is that of the loss, and one epoch brings it to zero', async () => {
  const { pairs, problem } = await problemWith(2);
  const objective = logisticObjective(problem, [...pairs.keys()], 1);
  const point = Float64Array.from({ length: problem.design.columns + 1 }, (_, index) => Math.sin(index) / 4);
  for (const [index, slope] of objective.evaluate(point).gradient.entries()) {
    const at = (offset: number) => objective.evaluate(point.with(index, point[index] + offset)).value;
    expect((at(1e-5) - at(-1e-5)) / 2e-5).toBeCloseTo(slope, 4);
  }
  const { gradient } = objective.evaluate(minimise(objective, point, ITERATIONS_PER_EPOCH, 0));
  expect(Math.hypot(...gradient)).toBeLessThan(1e-2);
});

test('labels that are noise get a stronger penalty than labels that can be learnt', async () => {
  const [noise, clear] = [await problemWith(0), await problemWith(30)];
  expect(await choosePenalty(noise.problem, noise.pairs, 1, breathe)).toBeGreaterThanOrEqual(100);
  expect(await choosePenalty(clear.problem, clear.pairs, 1, breathe)).toBeLessThanOrEqual(1);
});

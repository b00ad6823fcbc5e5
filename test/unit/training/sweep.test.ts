import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { planSweep, runJob } from '../../../src/training/jobs';
import { runSweep } from '../../../src/training/sweep';
import { backend, pairs, vectors } from '../../tiny-training';

const variants = [{ name: 'A', model: 'majority' }];

test('a sweep is every variant, seed and fold, on the same folds', () => {
  const jobs = planSweep({ variants: [...variants, { name: 'B', model: 'lexical' }], seeds: [4, 5], folds: 3 }, pairs);
  expect(new Set(jobs.map(({ variant, seed, fold }) => `${variant}${seed}${fold?.index}`)).size).toBe(12);
  expect(jobs.map(({ fold }) => fold?.seed)).toEqual(Array(12).fill(4));
});

test('a plan that would fail is refused before any run', () => {
  const sets = pairs.map((pair, index) => ({ ...pair, set: `set ${index % 3}` }));
  expect(() => planSweep({ variants, seeds: [1], folds: 10 }, sets)).toThrow(/10 folds need at least 10 ranking sets/);
  const bad = [{ name: 'B', model: 'lexical', settings: { epochs: -1 } }];
  expect(() => planSweep({ variants: bad, seeds: [1], folds: null }, pairs)).toThrow(/epochs/);
});

test('each pair is held out once, and is in neither the training nor the dev split of its fold', async () => {
  const seen: number[] = [];
  for (const job of planSweep({ variants, seeds: [1], folds: 3 }, pairs)) {
    const { trained, heldOut } = await runJob(job, { train: pairs, vectors }, { backend });
    expect(trained.config.data).toMatchObject({ train: { pairs: 18 }, dev: { pairs: 2 } });
    seen.push(...(heldOut?.indices ?? []));
  }
  expect(seen.sort((a, b) => a - b)).toEqual([...pairs.keys()]);
});

test('a fold counts the held-out sentences that a fixed length cuts short', async () => {
  const short = [{ name: 'A', model: 'acnn-lstm', settings: { epochs: 0, length: 2 } }];
  const [job] = planSweep({ variants: short, seeds: [1], folds: 3 }, pairs);
  const { trained } = await runJob(job, { train: pairs, vectors }, { backend });
  expect(trained.config.warnings.at(-1)).toMatch(/held-out pairs.*first 2 tokens.*: 20/);
});

test("results come in the jobs' order, with one job at a time in each lane", async () => {
  const busy = new Set<number>();
  const run = async (milliseconds: number, lane: number) => {
    expect(busy.has(lane)).toBe(false);
    busy.add(lane);
    await delay(milliseconds);
    busy.delete(lane);
    return lane;
  };
  const outcome = await runSweep([30, 1, 2, 3], { lanes: 2, run });
  expect(outcome).toMatchObject({ stopped: false, failure: null });
  expect(outcome.finished.map(({ job }) => job)).toEqual([30, 1, 2, 3]);
  expect(new Set(outcome.finished.map(({ result }) => result))).toEqual(new Set([0, 1]));
});

test.each(['stop', 'failure'])('a %s ends the other lanes and keeps the finished runs', async (ending) => {
  const controller = new AbortController();
  const run = async (job: string, _lane: number, signal: AbortSignal) => {
    if (job === 'failure') throw new Error('broken');
    if (job === 'stop') controller.abort();
    return job === 'quick' ? job : delay(60_000, job, { signal });
  };
  const outcome = await runSweep(['slow', 'quick', ending, 'quick'], { lanes: 2, run }, controller.signal);
  expect(outcome).toMatchObject({ finished: [{ job: 'quick' }], stopped: true });
  expect(outcome.failure?.job).toBe(ending === 'failure' ? ending : undefined);
});

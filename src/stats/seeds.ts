import type { Replicated } from './bootstrap';
import { studentCritical, studentTails } from './distributions';
import type { Interval } from './intervals';
import { meanOf, sumOf, varianceOf } from './numbers';

/** One statistic for the runs of one setting, which differ only in their seed. */
export type Seeds = readonly Replicated[];

export interface Inference extends Interval {
  /** Two-sided, against a true value of 0. */
  p: number;
}

/** A resample can lack the statistic, as when it draws only sets that have no correlation. */
function bootstrapVariance(replicates: Float64Array): number {
  return varianceOf(replicates.filter(Number.isFinite));
}

function meanReplicates(seeds: Seeds): Float64Array {
  return seeds[0].replicates.map((_, at) => meanOf(seeds.map((run) => run.replicates[at])));
}

/** What seeds add to the variance of their mean, and how much of that the bootstrap has also seen. */
function seedVariance(seeds: Seeds): { variance: number; seenTwice: number; degrees: number } {
  const count = seeds.length;
  const mean = meanReplicates(seeds);
  const aboutMean = seeds.map((run) => bootstrapVariance(run.replicates.map((value, at) => value - mean[at])));
  return {
    variance: varianceOf(seeds.map((run) => run.value)) / count,
    seenTwice: sumOf(aboutMean) / (count * (count - 1)),
    degrees: count - 1,
  };
}

/**
 * A t test and interval that allow for both the draw of pairs and the draw of seeds.
 * Runs disagree on single pairs at random, and that noise is in the spread of seeds and in the bootstrap alike,
 * so it is taken out of the second. The degrees of freedom are Satterthwaite's.
 */
function infer(value: number, replicates: Float64Array, groups: Seeds[], units: number): Inference {
  const ofSeeds = groups.filter((seeds) => seeds.length > 1).map(seedVariance);
  const unshared = bootstrapVariance(replicates) - sumOf(ofSeeds.map((part) => part.seenTwice));
  const ofPairs = { variance: (Math.max(0, unshared) * units) / (units - 1), degrees: units - 1 };
  const parts = [ofPairs, ...ofSeeds];

  const variance = sumOf(parts.map((part) => part.variance));
  // Rounding leaves a trace of variance where there is none, as between a run and itself.
  if (variance < 1e-24) return { value, low: value, high: value, p: Math.abs(value) < 1e-12 ? 1 : 0.5 ** (units - 1) };
  const degrees = variance ** 2 / sumOf(parts.map((part) => part.variance ** 2 / part.degrees));
  const error = Math.sqrt(variance);
  const half = studentCritical(degrees) * error;
  return { value, low: value - half, high: value + half, p: studentTails(value / error, degrees) };
}

function meanValue(seeds: Seeds): number {
  return meanOf(seeds.map((run) => run.value));
}

/** The mean over seeds. Needs at least two units. */
export function meanOverSeeds(seeds: Seeds, units: number): Interval {
  const { value, low, high } = infer(meanValue(seeds), meanReplicates(seeds), [seeds], units);
  return { value, low, high };
}

/** The first mean less the second, with both measured on the same resamples. Needs at least two units. */
export function pairedBootstrap(first: Seeds, second: Seeds, units: number): Inference {
  const subtracted = meanReplicates(second);
  const differences = meanReplicates(first).map((value, at) => value - subtracted[at]);
  return infer(meanValue(first) - meanValue(second), differences, [first, second], units);
}

import { createRandom, shuffled } from '../base/random';
import type { Tally, Truth } from './measures';
import { sumOf } from './numbers';

export const RESAMPLES = 2000;

/**
 * Beyond this many, pairs or sets are dealt at random into this many blocks, and whole blocks are resampled.
 * Blocks are as independent as their members, so the variance is the same and the cost stops growing.
 */
const MOST_UNITS = 2000;

/** Resamples of one split. Every run measured against the same one sees the same draws, which pairs the runs. */
export interface Resampling {
  units: number;
  unitOfPair: Uint16Array;
  /** For each resample, how often it drew each unit. */
  draws: Uint8Array[];
}

/** A statistic on the pairs themselves and on each resample. */
export interface Replicated {
  value: number;
  replicates: Float64Array;
}

/** A ranking set is one cluster, since its pairs share a sentence. Any other pair is its own. */
function clustersOf({ labels, sets }: Truth): number[][] {
  const inSet = new Set(sets.flat());
  const alone = [...labels.keys()].filter((index) => !inSet.has(index));
  return [...sets, ...alone.map((index) => [index])];
}

export function createResampling(truth: Truth, resamples = RESAMPLES, seed = 1): Resampling {
  const random = createRandom(seed, 'bootstrap');
  const clusters = shuffled(clustersOf(truth), random);
  const units = Math.min(clusters.length, MOST_UNITS);
  const unitOfPair = new Uint16Array(truth.labels.length);
  clusters.forEach((members, at) => {
    for (const index of members) unitOfPair[index] = at % units;
  });
  const draws = Array.from({ length: resamples }, () => {
    const counts = new Uint8Array(units);
    for (let draw = 0; draw < units; draw++) counts[Math.floor(random() * units)]++;
    return counts;
  });
  return { units, unitOfPair, draws };
}

function weightedSum(values: Float64Array, weights: Uint8Array): number {
  let sum = 0;
  for (let unit = 0; unit < values.length; unit++) sum += values[unit] * weights[unit];
  return sum;
}

export function replicate({ columns, statistic }: Tally, { units, unitOfPair, draws }: Resampling): Replicated {
  const byUnit = columns.map((column) => {
    const sums = new Float64Array(units);
    for (let index = 0; index < column.length; index++) sums[unitOfPair[index]] += column[index];
    return sums;
  });
  return {
    value: statistic(byUnit.map(sumOf)),
    replicates: Float64Array.from(draws, (counts) => statistic(byUnit.map((sums) => weightedSum(sums, counts)))),
  };
}

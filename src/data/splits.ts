import { InputError } from '../base/errors';
import { createRandom, type Random, shuffled } from '../base/random';
import type { Pair } from './dataset';

/** Two disjoint lists of indices into the pairs, each in the file's order. */
export interface Split {
  train: number[];
  heldOut: number[];
}

/** The indices that must stay together: a ranking set, or a pair by itself. */
type Unit = number[];

/** Holds out a seeded, stratified `fraction` of the pairs, or of the sets where there are sets. Neither side is empty. */
export function holdOut(pairs: readonly Pair[], fraction: number, seed: number): Split {
  if (!(fraction > 0 && fraction < 1)) {
    throw new InputError(`The share to hold out must be above 0 and below 1, but it is ${fraction}.`);
  }
  const units = stratifiedUnits(pairs, createRandom(seed, 'hold-out'));
  if (units.length < 2) {
    throw new InputError(`Holding out a split needs at least 2 ${shortage(pairs, units)}. Add more data.`);
  }
  const count = Math.min(units.length - 1, Math.max(1, Math.round(units.length * fraction)));
  const stride = units.length / count;
  const held = Array.from({ length: count }, (_, index) => units[Math.floor((index + 0.5) * stride)]);
  return splitOff(pairs, held);
}

/** Seeded, stratified folds: every pair is held out by exactly one of the splits. */
export function kFolds(pairs: readonly Pair[], count: number, seed: number): Split[] {
  if (!Number.isInteger(count) || count < 2) {
    throw new InputError(`The number of folds must be a whole number of at least 2, but it is ${count}.`);
  }
  const units = stratifiedUnits(pairs, createRandom(seed, 'folds'));
  if (units.length < count) {
    throw new InputError(
      `${count} folds need at least ${count} ${shortage(pairs, units)}. Use fewer folds or more data.`,
    );
  }
  const folds: Unit[][] = Array.from({ length: count }, () => []);
  for (const [position, unit] of units.entries()) folds[position % count].push(unit);
  return folds.map((fold) => splitOff(pairs, fold));
}

export function pick<T>(items: readonly T[], indices: readonly number[]): T[] {
  return indices.map((index) => items[index]);
}

/** Shuffled, then ordered by share of positives, so that picks at even steps along the list are stratified. */
function stratifiedUnits(pairs: readonly Pair[], random: Random): Unit[] {
  const units = new Map<string | number, Unit>();
  for (const [index, { set }] of pairs.entries()) {
    const unit = units.get(set ?? index);
    if (unit) unit.push(index);
    else units.set(set ?? index, [index]);
  }
  const meanLabel = (unit: Unit): number =>
    unit.reduce((sum, index) => sum + (pairs[index].label ?? -1), 0) / unit.length;
  return shuffled([...units.values()], random)
    .map((unit) => ({ unit, stratum: meanLabel(unit) }))
    .sort((a, b) => a.stratum - b.stratum)
    .map(({ unit }) => unit);
}

function splitOff(pairs: readonly Pair[], held: Unit[]): Split {
  const isHeld = new Set(held.flat());
  const split: Split = { train: [], heldOut: [] };
  for (const index of pairs.keys()) (isHeld.has(index) ? split.heldOut : split.train).push(index);
  return split;
}

function shortage(pairs: readonly Pair[], units: Unit[]): string {
  const hasSets = pairs.some((pair) => pair.set !== null);
  return `${hasSets ? 'ranking sets, as a set is never divided' : 'pairs'}, but the data has ${units.length}`;
}

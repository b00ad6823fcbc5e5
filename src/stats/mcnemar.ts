import type { Answers } from './classification';
import { fairCoinTail } from './distributions';
import type { Numbers } from './numbers';

/** The pairs that only the first run gets right, and those that only the second does. */
export function disagreements(first: Answers, second: Answers, labels: Numbers): [number[], number[]] {
  const onlyFirst: number[] = [];
  const onlySecond: number[] = [];
  for (let index = 0; index < labels.length; index++) {
    const answer = first.predicted[index];
    if (answer === second.predicted[index]) continue;
    (answer === labels[index] ? onlyFirst : onlySecond).push(index);
  }
  return [onlyFirst, onlySecond];
}

/** McNemar's exact two-sided p, from the counts of pairs that only one of two runs gets right. */
export function mcNemar(onlyFirst: number, onlySecond: number): number {
  return Math.min(1, 2 * fairCoinTail(Math.min(onlyFirst, onlySecond), onlyFirst + onlySecond));
}

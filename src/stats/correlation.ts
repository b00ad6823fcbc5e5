import { meanOf, type Numbers } from './numbers';
import { ranksOf } from './order';

/** Compares the values themselves: the variance of equal values can round to something above 0. */
export function isConstant(values: Numbers): boolean {
  for (let index = 1; index < values.length; index++) if (values[index] !== values[0]) return false;
  return true;
}

/** Pearson's r, or null where either side has only one value. */
export function pearson(x: Numbers, y: Numbers): number | null {
  if (isConstant(x) || isConstant(y)) return null;
  const meanX = meanOf(x);
  const meanY = meanOf(y);
  let xy = 0;
  let xx = 0;
  let yy = 0;
  for (let index = 0; index < x.length; index++) {
    const dx = x[index] - meanX;
    const dy = y[index] - meanY;
    xy += dx * dy;
    xx += dx * dx;
    yy += dy * dy;
  }
  const r = xy / (Math.sqrt(xx) * Math.sqrt(yy));
  return Number.isFinite(r) ? Math.max(-1, Math.min(1, r)) : null;
}

/** Spearman's ρ: Pearson's r between mean ranks, which is right with ties. */
export function spearman(x: Numbers, y: Numbers): number | null {
  return pearson(ranksOf(x), ranksOf(y));
}

import type { Difference, Estimate } from '../../stats/estimate';
import type { Measure } from '../../stats/measures';
import type { Column } from '../figure';
import { formatNumber, formatSigned, MISSING } from '../numbers';

export const MEASURE_TITLES: Record<Measure, string> = {
  accuracy: 'Accuracy',
  f1: 'F1',
  logLoss: 'Log loss',
  pearson: 'Pearson',
  setPearson: 'Per-set Pearson',
  setSpearman: 'Per-set Spearman',
  map: 'MAP',
  mrr: 'MRR',
  ndcg: 'NDCG',
};

export const INTERVAL_COLUMN: Column = { title: '95% interval' };

/** These are written out of 100, as in the papers. */
export function isPercent(measure: Measure): boolean {
  return measure === 'accuracy' || measure === 'f1';
}

export function measureColumn(measure: Measure): Column {
  return { title: isPercent(measure) ? `${MEASURE_TITLES[measure]}, %` : MEASURE_TITLES[measure] };
}

export function formatMeasure(value: number, measure: Measure): string {
  return isPercent(measure) ? formatNumber(100 * value, { digits: 1 }) : formatNumber(value, { digits: 3 });
}

export function formatInterval([low, high]: readonly number[], measure: Measure): string {
  return `[${formatMeasure(low, measure)}, ${formatMeasure(high, measure)}]`;
}

/** The value, with its standard deviation over seeds where it has one, and its interval. */
export function estimateCells(estimate: Estimate | null | undefined, measure: Measure): [string, string] {
  if (!estimate) return [MISSING, MISSING];
  const { value, spread, interval } = estimate;
  const mean = formatMeasure(value, measure);
  return [
    spread === null ? mean : `${mean} ± ${formatMeasure(spread, measure)}`,
    interval ? formatInterval(interval, measure) : MISSING,
  ];
}

export function differenceCells({ value, low, high }: Difference, measure: Measure): [string, string] {
  const signed = isPercent(measure) ? formatSigned(100 * value, 1) : formatSigned(value, 3);
  return [signed, formatInterval([low, high], measure)];
}

export function formatP(p: number): string {
  return p < 0.001 ? '< 0.001' : formatNumber(p, { digits: 3 });
}

/** `p = 0.042`, `p < 0.001` */
export function stateP(p: number): string {
  return p < 0.001 ? `p ${formatP(p)}` : `p = ${formatP(p)}`;
}

import type { Pair } from '../../src/data/dataset';
import { answersOf } from '../../src/stats/classification';
import { type Estimate, estimate, sampleOf } from '../../src/stats/estimate';
import type { Measure } from '../../src/stats/measures';
import type { Scored } from './runs';

/** A table of docs/results.md. Its rows are made one at a time. */
export interface Table {
  name: string;
  header: string[];
  rows(): AsyncGenerator<string[]>;
}

export function markdownRow(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

export function formatMeasure(measure: Measure, value: number): string {
  return measure === 'accuracy' || measure === 'f1' ? (100 * value).toFixed(1) : value.toFixed(3);
}

function formatEstimate(measure: Measure, found: Estimate | null): string {
  if (!found) return 'undefined';
  const interval = found.interval?.map((end) => formatMeasure(measure, end)).join(' to ');
  return formatMeasure(measure, found.value) + (interval ? ` (${interval})` : '');
}

/** For each measure, the mean over the runs with its 95% interval. */
export function estimates(measures: Measure[], runs: Scored[], pairs: Pair[]): string[] {
  const sample = sampleOf(pairs);
  const answers = runs.map(({ logits, cutoff }) => answersOf(logits, cutoff));
  return measures.map((measure) => formatEstimate(measure, estimate(measure, answers, sample)));
}

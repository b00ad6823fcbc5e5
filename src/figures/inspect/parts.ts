import type { Explanation, Matrix } from '../../models/explanation';
import type { Bars, Heatmap, Table, Waterfall } from '../figure';
import { extent } from '../ticks';
import { SENTENCE_NAMES } from './levels';

const MOST_FEATURES = 12;

export function waterfallPlot({ waterfall, logit }: Explanation): Waterfall | null {
  if (!waterfall) return null;
  return {
    kind: 'waterfall',
    title: 'From the mean logit to this pair’s',
    x: { label: 'Logit' },
    start: { label: 'Mean logit', value: waterfall.base },
    steps: waterfall.parts.map(({ title, contribution }) => ({ label: title, value: contribution })),
    end: { label: 'This pair', value: logit },
  };
}

/** Every named feature, and a plot of those that matter most. Null for a model that has none. */
export function featureFigures({ waterfall }: Explanation): { largest: Bars; all: Table } | null {
  const features = (waterfall?.parts ?? []).flatMap(({ title, features = [] }) =>
    features.map((feature) => ({ ...feature, part: title })),
  );
  if (features.length === 0) return null;
  const largest = features
    .toSorted((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
    .slice(0, MOST_FEATURES);
  return {
    largest: {
      kind: 'bars',
      title: 'Features that matter most',
      x: { label: 'Contribution to the logit' },
      categoryLabel: 'Feature',
      categories: largest.map((feature) => feature.name),
      series: [{ name: 'Contribution', values: largest.map((feature) => feature.contribution) }],
    },
    all: {
      kind: 'table',
      title: 'Features',
      caption: 'A contribution is weight × (value − its training mean). A part’s features sum to its step.',
      columns: [
        { title: 'Part' },
        { title: 'Feature' },
        { title: 'Value', digits: 3 },
        { title: 'Contribution', digits: 3 },
      ],
      rows: features.map(({ part, name, value, contribution }) => [part, name, value, contribution]),
    },
  };
}

export function alignmentPlot({ first, second }: Explanation, { values }: Matrix): Heatmap {
  return {
    kind: 'heatmap',
    title: 'Word alignment',
    rows: { label: SENTENCE_NAMES.first, ticks: first },
    columns: { label: SENTENCE_NAMES.second, ticks: second },
    values,
    valueLabel: 'Match',
    scale: 'sequential',
    range: [Math.min(0, Math.floor(10 * extent([values])[0]) / 10), 1],
  };
}

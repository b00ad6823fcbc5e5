import type { Coverage } from '../../data/coverage';
import { SPLIT_TITLES } from '../../notebook/cells/data';
import type { VectorsOutput } from '../../notebook/cells/vectors';
import type { Bars, PageFigure } from '../figure';

export function tokenShare({ coveredTokens, tokens }: Coverage): number {
  return coveredTokens / tokens;
}

export function wordShare({ coveredWords, words }: Coverage): number {
  return coveredWords / words;
}

export function vectorsFigures(output: VectorsOutput): PageFigure[] {
  return [coveragePlot(output), ...(output.coverage.missing.length > 0 ? [missingPlot(output.coverage)] : [])];
}

function coveragePlot({ name, bySplit }: VectorsOutput): Bars {
  return {
    kind: 'bars',
    title: 'Coverage',
    caption: `By ${name}. Numbers and punctuation are not counted.`,
    x: { label: 'Share with a vector', format: 'percent', range: [0, 1] },
    categoryLabel: 'Split',
    categories: bySplit.map(({ split }) => SPLIT_TITLES[split]),
    series: [
      { name: 'Tokens', values: bySplit.map(({ coverage }) => tokenShare(coverage)) },
      { name: 'Distinct words', values: bySplit.map(({ coverage }) => wordShare(coverage)) },
    ],
  };
}

function missingPlot({ missing }: Coverage): Bars {
  return {
    kind: 'bars',
    title: 'Commonest missing words',
    caption: 'Each gets a fixed vector from its spelling, so it matches only itself. Single letters are not listed.',
    x: { label: 'Occurrences', format: 'integer' },
    categoryLabel: 'Word',
    categories: missing.map(([word]) => word),
    series: [{ name: 'Occurrences', values: missing.map(([, count]) => count) }],
  };
}

import type { ProbeOutput, ProbeResult } from '../../notebook/cells/probe';
import type { Bars, PageFigure, Table } from '../figure';

function passes({ predicted, label }: ProbeResult): boolean {
  return predicted === label;
}

/** Null where there is no pair of that kind. */
function passRate(results: readonly ProbeResult[], label?: 0 | 1): number | null {
  const asked = results.filter((result) => label === undefined || result.label === label);
  return asked.length === 0 ? null : asked.filter(passes).length / asked.length;
}

export function probeFigures(output: ProbeOutput): PageFigure[] {
  return [passPlot(output), passTable(output)];
}

function passPlot({ suites, runTitle }: ProbeOutput): Bars {
  return {
    kind: 'bars',
    title: 'Pass rate by kind of change',
    caption: `${runTitle}. On a suite with as many pairs of each meaning, giving always one answer passes half.`,
    x: { label: 'Pairs passed', format: 'percent', range: [0, 1] },
    categoryLabel: 'Kind',
    categories: suites.map(({ title }) => title),
    series: [{ name: 'Pass rate', values: suites.map(({ results }) => passRate(results) ?? Number.NaN) }],
    guides: [{ label: 'Chance', x: 0.5 }],
  };
}

function passTable({ suites }: ProbeOutput): Table {
  const all = suites.flatMap(({ results }) => results);
  const builtIn = all.filter((result) => result.builtIn).length;
  const share = builtIn === all.length ? 'The pairs are' : `${builtIn} of the pairs are`;
  const rate = { format: 'percent', digits: 0 } as const;
  return {
    kind: 'table',
    title: 'Probe results',
    caption: `${builtIn > 0 ? `${share} model-written and model-labelled. ` : ''}So few pairs show a tendency, not a score.`,
    columns: [
      { title: 'Kind' },
      { title: 'Pairs' },
      { title: 'Passed' },
      { title: 'Pass rate', ...rate },
      { title: 'Meaning kept', ...rate },
      { title: 'Meaning changed', ...rate },
    ],
    rows: [...suites, { title: 'All', results: all }].map(({ title, results }) => [
      title,
      results.length,
      results.filter(passes).length,
      passRate(results),
      passRate(results, 1),
      passRate(results, 0),
    ]),
  };
}

import type { ReactElement } from 'react';
import type { Plot } from '../../figures/figure';
import { ActionMenu } from './action-menu';

const FORMATS = ['SVG', 'PNG', 'CSV'] as const;
export type PlotFormat = (typeof FORMATS)[number];

/** The plot is described only once a format is chosen. */
export function PlotActions({ title, plot }: { title: string; plot: () => Plot }): ReactElement {
  const actions = FORMATS.map((format) => ({
    label: `Save as ${format}`,
    act: async () => (await import('./save')).savePlot(plot(), format),
  }));
  return <ActionMenu label={`Export ${title}`} actions={actions} />;
}

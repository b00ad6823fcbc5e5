import type { ReactNode } from 'react';
import type { Figure } from '../../figures/figure';

export function FigureView({ figure }: { figure: Figure }): ReactNode {
  return <p>{figure.kind === 'note' ? figure.text : figure.title}</p>;
}

/** Plots flow side by side where there is room; tables and notes take the whole width. */
export function FigureList({ figures }: { figures: readonly Figure[] }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: a figure has no identity but its place
  return figures.map((figure, index) => <FigureView key={index} figure={figure} />);
}

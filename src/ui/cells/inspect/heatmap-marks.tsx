import { memo, type ReactElement } from 'react';
import type { Heatmap } from '../../../figures/figure';
import { type Block, type Place, placeOf } from '../../../figures/inspect/links';
import { type HeatmapLayout, SLANT_DEGREES } from './heatmap-layout';

interface MarksProps {
  plot: Heatmap;
  layout: HeatmapLayout;
}

/** Pool borders and winners. The origin is the first cell's corner. */
export const PoolMarks = memo(function PoolMarks({ plot, layout }: MarksProps): ReactElement {
  const { width, height, cellWidth, cellHeight } = layout;
  const across = (plot.rows.borders ?? []).map((row) => `M0 ${row * cellHeight}h${width}`);
  const down = (plot.columns.borders ?? []).map((column) => `M${column * cellWidth} 0v${height}`);
  // A line of no length with round ends is a dot, so one path holds all the winners.
  const dots = (plot.marks ?? [])
    .map((index) => placeOf({ columns: plot.columns.ticks.length }, index))
    .map(({ row, column }) => `M${(column + 0.5) * cellWidth} ${(row + 0.5) * cellHeight}h0`)
    .join('');
  return (
    <>
      <path className="pool-borders" d={[...across, ...down].join('')} />
      <path className="pool-winners rim" d={dots} />
      <path className="pool-winners" d={dots} />
    </>
  );
});

export function AxisLabels({ plot, layout, spot }: MarksProps & { spot?: Place }): ReactElement {
  const { left, width, height, outerHeight, cellWidth, cellHeight, slanted } = layout;
  // The labels are turned as one group, since the browser tracks every transform apart at each frame.
  const degrees = slanted ? SLANT_DEGREES : 0;
  const [across, down] = [Math.cos, Math.sin].map((part) => cellWidth * part((degrees * Math.PI) / 180));
  return (
    <>
      <g className="row-labels" textAnchor="end">
        {layout.rowLabels.map(({ position, text }) => (
          <text key={position} x={-5} y={(position + 0.5) * cellHeight} className={position === spot?.row ? 'lit' : ''}>
            {text}
          </text>
        ))}
      </g>
      <g
        className="column-labels"
        textAnchor={slanted ? 'end' : 'middle'}
        transform={`translate(0 ${height + (slanted ? 6 : 10)}) rotate(${-degrees})`}
      >
        {layout.columnLabels.map(({ position, text }) => (
          <text
            key={position}
            x={(position + 0.5) * across}
            y={(position + 0.5) * down}
            className={position === spot?.column ? 'lit' : ''}
          >
            {text}
          </text>
        ))}
      </g>
      <g textAnchor="middle">
        <text transform={`translate(${6 - left} ${height / 2}) rotate(-90)`}>{plot.rows.label}</text>
        <text x={width / 2} y={outerHeight - 8}>
          {plot.columns.label}
        </text>
      </g>
    </>
  );
}

/** A light line inside a dark one shows on every colour of a scale. */
export function Outline({ block, layout, kind }: { block: Block; layout: HeatmapLayout; kind: string }): ReactElement {
  const box = {
    x: block.columns[0] * layout.cellWidth,
    y: block.rows[0] * layout.cellHeight,
    width: (block.columns[1] - block.columns[0]) * layout.cellWidth,
    height: (block.rows[1] - block.rows[0]) * layout.cellHeight,
  };
  return (
    <g className={`outline ${kind}`}>
      <rect {...box} className="rim" />
      <rect {...box} />
    </g>
  );
}

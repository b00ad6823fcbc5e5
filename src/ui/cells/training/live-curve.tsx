import { type ReactElement, useRef } from 'react';
import { inkColour } from '../../../figures/colours';
import type { Lines } from '../../../figures/figure';
import { extent, ticksIn } from '../../../figures/ticks';
import { FigureFrame } from '../../figures/figure-frame';
import { usePalette } from '../../figures/use-palette';
import { useWidth } from '../../figures/use-width';

const HEIGHT = 230;
const SETTLED_POINTS = 5;
const MARGIN = { top: 8, right: 12, bottom: 38, left: 62 };

function padded([low, high]: [number, number]): [number, number] {
  const margin = (high - low) * 0.08 || 0.02;
  return [low - margin, high + margin];
}

/** Once the first epoch is over, its spikes are cut off, or they would flatten all that follows. */
function settledValues({ series }: Lines): number[] {
  const later = series.flatMap(({ x, y }) => y.filter((_, at) => x[at] >= 1));
  return later.length > SETTLED_POINTS ? later : series.flatMap(({ y }) => y);
}

function scale([low, high]: [number, number], from: number, to: number): (value: number) => number {
  return (value) => Math.round(10 * (from + ((value - low) / (high - low)) * (to - from))) / 10;
}

/** Plain SVG, since it is redrawn several times a second and a Plotly redraw would make the page stutter. */
export function LiveCurve({ plot, epochs }: { plot: Lines; epochs: number }): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const width = Math.max(useWidth(place), 200);
  const palette = usePalette();
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, HEIGHT - MARGIN.bottom];
  const xRange: [number, number] = [0, Math.max(1, epochs)];
  const values = settledValues(plot);
  const yRange: [number, number] = values.length > 0 ? padded(extent([values])) : [0, 1];
  const [xAt, yAt] = [scale(xRange, left, right), scale(yRange, bottom, top)];
  const lines = plot.series.map((series, index) => ({
    ...series,
    ink: inkColour(series.colour ?? index, palette),
    points: series.x.map((x, at) => [xAt(x), yAt(series.y[at])]).filter(([, y]) => Number.isFinite(y)),
  }));
  const legend = (
    <span className="live-legend">
      {lines.map(({ name, ink }) => (
        <span key={name}>
          <i style={{ background: ink }} /> {name}
        </span>
      ))}
    </span>
  );

  return (
    <FigureFrame title={plot.title} actions={legend}>
      <div ref={place} className="live-curve">
        <svg width={width} height={HEIGHT} role="img" aria-label={`${plot.title} so far, by epoch`}>
          {ticksIn(yRange, 4, plot.y.format).map(({ value, text }) => (
            <g key={text} transform={`translate(0 ${yAt(value)})`}>
              <line x1={left} x2={right} stroke={palette.grid} />
              <text x={left - 6} dy="0.35em" textAnchor="end">
                {text}
              </text>
            </g>
          ))}
          {ticksIn(xRange, 6, 'integer').map(({ value, text }) => (
            <text key={text} x={xAt(value)} y={bottom + 16} textAnchor="middle">
              {text}
            </text>
          ))}
          <line x1={left} x2={right} y1={bottom} y2={bottom} stroke={palette.muted} />
          <text x={(left + right) / 2} y={HEIGHT - 4} textAnchor="middle">
            {plot.x.label}
          </text>
          <text transform={`translate(10 ${(top + bottom) / 2}) rotate(-90)`} textAnchor="middle">
            {plot.y.label}
          </text>
          {lines.map(({ name, ink, points, markers }) => (
            <svg key={name} height={bottom} fill={ink} aria-hidden="true">
              <polyline points={points.join(' ')} fill="none" stroke={ink} strokeWidth={2} strokeLinejoin="round" />
              {markers && points.map(([x, y]) => <circle key={x} cx={x} cy={y} r={3} />)}
            </svg>
          ))}
        </svg>
      </div>
    </FigureFrame>
  );
}

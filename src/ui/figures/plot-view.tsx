import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { describePlot } from '../../figures/describe';
import type { ChartPlot } from '../../figures/figure';
import { pageSvg } from '../../figures/svg/plot-svg';
import { drawInTurn, release } from './plotly/draw';
import type { PlotlySpec } from './plotly/parts';
import { plotlySpec } from './plotly/spec';
import { useInView } from './use-in-view';
import { useIsRunning } from './use-is-running';
import { usePalette } from './use-palette';
import { useWidth } from './use-width';

const SHORT_SCROLL = 300;

/**
 * Loading Plotly blocks the page for some tenths of a second, and each of its redraws takes a core from training.
 * So a plot is first our own still SVG, and Plotly takes over, with hover and zoom, once it is in view and no cell runs.
 */
export function PlotView({ plot }: { plot: ChartPlot }): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const [inView, width, palette, running] = [
    useInView(place, SHORT_SCROLL),
    useWidth(place),
    usePalette(),
    useIsRunning(),
  ];
  const [drawn, setDrawn] = useState<PlotlySpec | null>(null);
  const spec = useMemo(() => plotlySpec(plot, palette, width), [plot, palette, width]);
  const description = useMemo(() => describePlot(plot), [plot]);
  const { height } = spec.layout;
  const wantsPlotly = inView && width > 0 && !running;
  const isStill = drawn === null || (drawn !== spec && !wantsPlotly);
  const still = useMemo(
    () => (isStill && width > 0 ? { __html: pageSvg(plot, palette, { width, height }).source } : undefined),
    [isStill, plot, palette, width, height],
  );

  useEffect(() => {
    if (!place.current || !wantsPlotly) return;
    const cancel = new AbortController();
    drawInTurn(place.current, spec, cancel.signal).then(() => cancel.signal.aborted || setDrawn(spec), reportError);
    return () => cancel.abort();
  }, [spec, wantsPlotly]);

  useEffect(() => {
    const element = place.current;
    return () => void (element && release(element));
  }, []);

  return (
    <div role="img" aria-label={description} className="plot" style={{ height }}>
      <div ref={place} style={{ visibility: isStill ? 'hidden' : undefined }} />
      {still && <div dangerouslySetInnerHTML={still} />}
    </div>
  );
}

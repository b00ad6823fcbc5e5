import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { messageOf } from '../../base/errors';
import { describePlot } from '../../figures/describe';
import type { Plot } from '../../figures/figure';
import { Notice } from '../controls';
import { drawInTurn, release } from './plotly/draw';
import { plotlySpec } from './plotly/spec';
import { useInView } from './use-in-view';
import { usePalette } from './use-palette';
import { useWidth } from './use-width';

/** The place keeps its height from the start, so that nothing moves when the plot arrives. */
export function PlotView({ plot }: { plot: Plot }): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const [inView, width, palette] = [useInView(place), useWidth(place), usePalette()];
  const [failure, setFailure] = useState<string | null>(null);
  const spec = useMemo(() => plotlySpec(plot, palette, width), [plot, palette, width]);
  const description = useMemo(() => describePlot(plot), [plot]);

  useEffect(() => {
    if (!place.current || !inView || width === 0) return;
    drawInTurn(place.current, spec).then(
      () => setFailure(null),
      (error: unknown) => setFailure(messageOf(error)),
    );
  }, [spec, inView, width]);

  useEffect(() => {
    const element = place.current;
    return () => void (element && release(element));
  }, []);

  return (
    <>
      {failure && <Notice tone="error">This plot could not be drawn: {failure}. Reload the page to try again.</Notice>}
      <div ref={place} role="img" aria-label={description} className="plot" style={{ height: spec.layout.height }} />
    </>
  );
}

import type * as Plotly from 'plotly.js';
import { yieldToEvents } from '../../../base/task';
import type { PlotlySpec } from './parts';

const CONFIG: Partial<Plotly.Config> = {
  displayModeBar: false,
  doubleClick: 'reset',
  showTips: false,
  typesetMath: false,
};

let plotly: typeof Plotly | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();
const drawn = new WeakMap<HTMLElement, PlotlySpec>();

async function loadPlotly(): Promise<typeof Plotly> {
  // This marker stops Plotly from adding a style sheet, which the content security policy forbids.
  const marker = Object.assign(document.createElement('meta'), { id: 'plotly.js-style-global' });
  marker.className = 'no-inline-styles';
  document.head.append(marker);
  return (await import('plotly.js-cartesian-dist-min')).default;
}

/** Draws one plot a task, so that the page answers in between. */
export function drawInTurn(element: HTMLElement, spec: PlotlySpec, signal: AbortSignal): Promise<void> {
  const turn = lastTurn.then(async () => {
    if (signal.aborted) return;
    plotly ??= await loadPlotly();
    await yieldToEvents();
    if (signal.aborted || drawn.get(element) === spec) return;
    drawn.set(element, spec);
    await plotly.react(element, spec.data, spec.layout, CONFIG);
  });
  // The caller reports a failure; the plots behind it still get their turns.
  lastTurn = turn.catch(() => undefined);
  return turn;
}

export function release(element: HTMLElement): void {
  if (drawn.delete(element)) plotly?.purge(element);
}

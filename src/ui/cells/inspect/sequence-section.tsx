import { memo, type ReactElement, type ReactNode, useMemo, useState } from 'react';
import type { Heatmap } from '../../../figures/figure';
import { SENTENCE_NAMES } from '../../../figures/inspect/levels';
import type { Place } from '../../../figures/inspect/links';
import { sequencePlots } from '../../../figures/inspect/sequences';
import { formatNumber } from '../../../figures/numbers';
import type { Explanation, SequenceView } from '../../../models/explanation';
import { FigureView } from '../../figures/figure-view';
import { InspectSection } from './inspect-section';
import { LiveBars } from './live-bars';
import { LiveHeatmap } from './live-heatmap';

const TITLES = { activations: 'Filter activations', states: 'LSTM states' };

interface SequenceProps {
  side: 'first' | 'second';
  tokens: string[];
  view: SequenceView;
}

function describeCell({ rows, columns, values }: Heatmap, { row, column }: Place): string {
  const value = formatNumber(values[row * columns.ticks.length + column], { digits: 3 });
  return `${rows.label} ${row + 1} is ${value} at “${columns.ticks[column]}”.`;
}

function Sequence({ side, tokens, view }: SequenceProps): ReactElement {
  const plots = useMemo(() => sequencePlots(side, tokens, view), [side, tokens, view]);
  const [pointed, setPointed] = useState<(Place & { on: keyof typeof TITLES }) | null>(null);
  const pointedPlot = pointed && plots[pointed.on];
  const spot = pointedPlot && pointed.column < pointedPlot.columns.ticks.length ? pointed : null;
  return (
    <>
      <h3>{SENTENCE_NAMES[side]}</h3>
      {plots.unread && <FigureView figure={plots.unread} />}
      <div className="columns sequence-plots">
        <LiveBars plot={plots.omissions} litRow={spot?.on === 'activations' ? spot.column : undefined} />
        {(['activations', 'states'] as const).map(
          (on) =>
            plots[on] && (
              <LiveHeatmap
                key={on}
                plot={plots[on]}
                title={TITLES[on]}
                spots={spot?.on === on ? [spot] : []}
                onPoint={(place) => setPointed(place && { ...place, on })}
              />
            ),
        )}
      </div>
      <p className="readout" aria-live="polite">
        {spot && pointedPlot
          ? describeCell(pointedPlot, spot)
          : 'A bar to the left is a word that speaks for a paraphrase.'}
      </p>
    </>
  );
}

/** ACNN-LSTM along each sentence. */
export const SequenceSection = memo(function SequenceSection({ explanation }: { explanation: Explanation }): ReactNode {
  const { sequences } = explanation;
  if (!sequences) return null;
  return (['first', 'second'] as const).map((side) => (
    <InspectSection key={side}>
      <Sequence side={side} tokens={explanation[side]} view={sequences[side]} />
    </InspectSection>
  ));
});

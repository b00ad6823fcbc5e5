import { memo, type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { type Place, valueAt } from '../../../figures/inspect/links';
import { alignmentPlot, featureFigures } from '../../../figures/inspect/parts';
import { countOf, formatNumber } from '../../../figures/numbers';
import type { Explanation, Matrix } from '../../../models/explanation';
import { Disclosure } from '../../controls';
import { FigureView } from '../../figures/figure-view';
import { wishedWidth } from './heatmap-layout';
import { InspectSection } from './inspect-section';
import { LiveBars } from './live-bars';
import { LiveHeatmap } from './live-heatmap';

const NARROWEST = 320;

function Alignment({ explanation, alignment }: { explanation: Explanation; alignment: Matrix }): ReactElement {
  const [pointed, setPointed] = useState<Place | null>(null);
  const plot = useMemo(() => alignmentPlot(explanation, alignment), [explanation, alignment]);
  const spot = pointed && pointed.row < alignment.rows && pointed.column < alignment.columns ? pointed : null;
  return (
    <div className="stack tight" style={{ flexBasis: Math.max(NARROWEST, wishedWidth(plot)) }}>
      <LiveHeatmap plot={plot} spots={spot ? [spot] : []} onPoint={setPointed} />
      <p className="readout" aria-live="polite">
        {spot
          ? `“${explanation.first[spot.row]}” and “${explanation.second[spot.column]}” match by ${formatNumber(valueAt(alignment, spot), { digits: 3 })}.`
          : 'How well each two words match, by vector or by spelling.'}
      </p>
    </div>
  );
}

/** The parts of the logit that have named features, and the word alignment that some of those come from. */
export const LexicalSection = memo(function LexicalSection({ explanation }: { explanation: Explanation }): ReactNode {
  const { alignment } = explanation;
  const features = featureFigures(explanation);
  if (!alignment && !features) return null;
  return (
    <InspectSection>
      <h3>Named features</h3>
      <div className="level-plots">
        {alignment && <Alignment explanation={explanation} alignment={alignment} />}
        {features && (
          <div className="named-features">
            <LiveBars plot={features.largest} />
          </div>
        )}
      </div>
      {features && (
        <Disclosure title="Every feature, by part" summary={countOf(features.all.rows.length, 'feature')}>
          <FigureView figure={features.all} />
        </Disclosure>
      )}
    </InspectSection>
  );
});

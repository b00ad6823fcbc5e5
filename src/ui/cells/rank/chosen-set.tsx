import { Pencil } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { orderPlot, setTable } from '../../../figures/cells/rank';
import type { RankedSet } from '../../../notebook/analysis/ranked-sets';
import { Button } from '../../controls';
import { FigureView } from '../../figures/figure-view';
import type { RankPanelProps } from './set-browser';

export function ChosenSet({ set, output, change }: RankPanelProps & { set: RankedSet }): ReactElement {
  const [table, plot] = useMemo(() => [setTable(set, output), orderPlot(set, output)], [set, output]);
  const reference = set.candidates[0].first;
  const candidates = set.candidates.map(({ second }) => second.replaceAll('\n', ' ')).join('\n');
  return (
    <div className="chosen-set">
      <div className="stack tight">
        <FigureView figure={table} />
        <div>
          <Button compact icon={Pencil} onClick={() => change({ reference, candidates })}>
            Edit this set below
          </Button>
        </div>
      </div>
      <FigureView figure={plot} />
    </div>
  );
}

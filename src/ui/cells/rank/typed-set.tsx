import type { ReactElement } from 'react';
import { typedTable } from '../../../figures/cells/rank';
import { Fields, Notice, TextField } from '../../controls';
import { FigureView } from '../../figures/figure-view';
import { useQuery } from '../use-query';
import type { RankPanelProps } from './set-browser';

/** Ranks what the user types, at every keystroke. */
export function TypedSet({ cell, output, change }: RankPanelProps): ReactElement {
  const { reference, candidates } = cell.settings;
  const isComplete = reference.trim() !== '' && candidates.trim() !== '';
  const models = output.models.map(({ weights }) => weights);
  const { value, error } = useQuery(cell, 'rankTyped', { models }, isComplete);
  const ranking = isComplete && !error ? value : null;
  return (
    <div className="stack tight">
      <h3>Rank your own sentences</h3>
      <Fields>
        <TextField
          wide
          label="Reference"
          help="The sentence that the candidates are held against."
          placeholder="The council closed the old bridge."
          value={reference}
          onChange={(text) => change({ reference: text })}
        />
        <TextField
          wide
          rows={4}
          label="Candidates"
          help="One on each line. They are ranked as you type."
          placeholder={'The old bridge was shut by the council.\nThe council opened a new bridge.'}
          value={candidates}
          onChange={(text) => change({ candidates: text })}
        />
      </Fields>
      {error && <Notice tone="error">{error}</Notice>}
      {ranking?.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {ranking && <FigureView figure={typedTable(ranking, output)} />}
    </div>
  );
}

import { type ReactElement, useMemo } from 'react';
import { curvePlots, scoreTable } from '../../../figures/cells/evaluate';
import type { EvaluateOutput, EvaluateSettings } from '../../../notebook/cells/evaluate';
import type { CellOf } from '../../../notebook/document';
import { EmptyState, Fields, type Option, Select } from '../../controls';
import { FigureList, FigureView } from '../../figures/figure-view';
import { InTurn } from '../../figures/in-turn';
import { RunFields, SplitField, useFolds } from '../analysis/run-fields';
import { ScopeNotes } from '../analysis/scope-notes';
import { useInputOutputs } from '../use-inputs';
import type { CellViewProps } from '../view-props';
import { Headline } from './headline';
import { PairExplorer } from './pair-explorer';

const THRESHOLDS: readonly Option<EvaluateSettings['threshold']>[] = [
  { value: null, label: "The model's own" },
  { value: 'accuracy', label: 'Best accuracy on dev' },
  { value: 'f1', label: 'Best F1 on dev' },
];

function Evaluation({ cell, output }: { cell: CellOf<'evaluate'>; output: EvaluateOutput }): ReactElement {
  const scores = useMemo(() => scoreTable(output), [output]);
  const curves = useMemo(() => curvePlots(output), [output]);
  return (
    <>
      <Headline output={output} />
      <ScopeNotes scope={output.scope} />
      <FigureView figure={scores} />
      <InTurn>
        <FigureList figures={curves} />
      </InTurn>
      <InTurn>
        <PairExplorer key={output.sheet.recordId} cell={cell} output={output} />
      </InTurn>
    </>
  );
}

export default function EvaluateView({ cell, output, change }: CellViewProps<'evaluate'>): ReactElement {
  const [train] = useInputOutputs<'train'>(cell, 'train');
  const folds = useFolds(cell);
  const { settings } = cell;
  return (
    <div className="stack">
      <Fields>
        <RunFields train={train} settings={settings} change={change} />
        <SplitField cell={cell} value={settings.split} onChange={(split) => change({ split })} />
        {(folds === null || settings.threshold !== null) && (
          <Select
            label="Threshold"
            help="The output above which a pair is a paraphrase."
            value={settings.threshold}
            options={THRESHOLDS}
            onChange={(threshold) => change({ threshold })}
          />
        )}
      </Fields>
      {output ? (
        <Evaluation cell={cell} output={output} />
      ) : (
        <EmptyState>Run this cell to score the model and look through its mistakes.</EmptyState>
      )}
    </div>
  );
}

import { type ReactElement, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { MEASURE_TITLES } from '../../../figures/analysis/estimates';
import { resultsPlot, resultsTable, testFigures, withDistinctTitles } from '../../../figures/cells/compare';
import type { CompareOutput } from '../../../notebook/cells/compare';
import { inputCells } from '../../../notebook/document';
import type { Measure } from '../../../stats/measures';
import { EmptyState, Fields, Select } from '../../controls';
import { FigureList, FigureView } from '../../figures/figure-view';
import { useLab } from '../../state/lab';
import { PublishedEditor } from '../analysis/published-editor';
import { SplitField } from '../analysis/run-fields';
import { ScopeNotes } from '../analysis/scope-notes';
import type { CellViewProps } from '../view-props';
import { AgainstField } from './against-field';
import { Disagreements } from './disagreements';

const MEASURES = Object.entries(MEASURE_TITLES).map(([value, label]) => ({ value: value as Measure, label }));

function Comparison({ cell, output, change }: CellViewProps<'compare'> & { output: CompareOutput }): ReactElement {
  const { published } = cell.settings;
  const cellNames = useLab(useShallow(({ notebook }) => inputCells(notebook, cell, 'train').map(({ name }) => name)));
  const titled = useMemo(() => withDistinctTitles(output, cellNames), [output, cellNames]);
  const plot = useMemo(() => resultsPlot(titled, published), [titled, published]);
  return (
    <>
      <FigureView figure={resultsTable(titled, published)} />
      <ScopeNotes scope={output.scope} />
      <PublishedEditor
        value={published}
        titles={titled.models.map(({ title }) => title)}
        onChange={(changed) => change({ published: changed })}
      />
      <FigureList figures={[plot, ...testFigures(titled)]} />
      <Disagreements key={output.sheet.recordId} cell={cell} output={titled} />
    </>
  );
}

export default function CompareView(props: CellViewProps<'compare'>): ReactElement {
  const { cell, output, change } = props;
  return (
    <div className="stack">
      <Fields>
        <SplitField cell={cell} value={cell.settings.split} onChange={(split) => change({ split })} />
        <Select
          label="Measure"
          help="What is plotted and tested. Choose it before you look."
          value={cell.settings.measure}
          options={MEASURES}
          onChange={(measure) => change({ measure })}
        />
        <AgainstField cell={cell} change={change} />
      </Fields>
      {output ? (
        <Comparison {...props} output={output} />
      ) : (
        <EmptyState>
          Choose Train cells under “Uses” in this cell's header, then run it. Several seeds give the fairest test.
        </EmptyState>
      )}
    </div>
  );
}

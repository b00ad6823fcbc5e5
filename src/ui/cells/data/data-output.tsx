import { type ReactElement, useMemo } from 'react';
import { dataNotes, dataPlots, examplesTable, splitsTable, warningTables } from '../../../figures/cells/data';
import type { DataOutput } from '../../../notebook/cells/data';
import { Disclosure } from '../../controls';
import { FigureList } from '../../figures/figure-view';

export function DataOutputView({ output }: { output: DataOutput }): ReactElement {
  const { main, examples, warnings } = useMemo(
    () => ({
      main: [...dataNotes(output), splitsTable(output), ...dataPlots(output)],
      examples: [examplesTable(output)],
      warnings: warningTables(output),
    }),
    [output],
  );
  return (
    <>
      <FigureList figures={main} />
      <div className="stack tight">
        <Disclosure title="Example pairs">
          <FigureList figures={examples} />
        </Disclosure>
        {warnings.length > 0 && (
          <Disclosure
            title="Notes on the files"
            summary={output.recurrences.length > 0 ? 'with examples of the pairs that recur' : undefined}
          >
            <FigureList figures={warnings} />
          </Disclosure>
        )}
      </div>
    </>
  );
}

import type { ReactNode } from 'react';
import { warningTable } from '../../figures/cells/data';
import { formatCount } from '../../figures/numbers';
import type { FileWarnings } from '../../notebook/cells/data';
import { Disclosure } from '../controls';
import { FigureView } from '../figures/figure-view';

const SHOWN_UNASKED = 8;

export function FileNotes({ file }: { file: FileWarnings }): ReactNode {
  const { warningCount } = file;
  if (warningCount === 0) return null;
  return (
    <Disclosure
      title="Skipped lines and notes"
      summary={formatCount(warningCount)}
      defaultOpen={warningCount <= SHOWN_UNASKED}
    >
      <FigureView figure={warningTable(file)} />
    </Disclosure>
  );
}

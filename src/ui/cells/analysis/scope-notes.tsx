import type { ReactElement } from 'react';
import { scopeNotes } from '../../../figures/analysis/scope';
import type { Scope } from '../../../notebook/analysis/scope';
import { FigureList } from '../../figures/figure-view';
import { useLab } from '../../state/lab';

export function ScopeNotes({ scope }: { scope: Scope }): ReactElement {
  const testUses = useLab((state) => state.notebook.testUses);
  return <FigureList figures={scopeNotes(scope, testUses)} />;
}

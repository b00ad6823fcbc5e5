import type { ReactElement } from 'react';
import { scopeNotes } from '../../../figures/analysis/scope';
import type { Scope } from '../../../notebook/analysis/scope';
import { Notice } from '../../controls';
import { useLab } from '../../state/lab';

export function ScopeNotes({ scope }: { scope: Scope }): ReactElement {
  const testUses = useLab((state) => state.notebook.testUses);
  return (
    <>
      {scopeNotes(scope, testUses).map(({ tone, text }) => (
        <Notice key={text} tone={tone}>
          {text}
        </Notice>
      ))}
    </>
  );
}

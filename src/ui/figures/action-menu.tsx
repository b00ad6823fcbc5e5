import { Download } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { messageOf } from '../../base/errors';
import { Menu } from '../controls';

const SHOWN_MS = 2500;

export interface FigureAction {
  label: string;
  act: () => Promise<void>;
  /** Said afterwards, where nothing else would show that it worked. */
  done?: string;
}

/** A figure's ways out, with a word on how the last one went. */
export function ActionMenu({ label, actions }: { label: string; actions: FigureAction[] }): ReactElement {
  const [outcome, setOutcome] = useState<{ text?: string; failed?: boolean }>({});

  useEffect(() => {
    if (!outcome.text || outcome.failed) return;
    const timer = setTimeout(() => setOutcome({}), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  const items = actions.map(({ label, act, done }) => ({
    label,
    onAction: () =>
      act().then(
        () => setOutcome({ text: done }),
        (error: unknown) => setOutcome({ text: messageOf(error), failed: true }),
      ),
  }));
  return (
    <span className="figure-actions">
      <span aria-live="polite" className={outcome.failed ? 'field-error' : 'muted small'}>
        {outcome.text}
      </span>
      <Menu label={label} icon={Download} iconOnly compact items={items} />
    </span>
  );
}

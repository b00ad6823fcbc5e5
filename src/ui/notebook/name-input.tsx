import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { MAX_NAME_LENGTH } from '../../notebook/edit';
import { attempt } from '../state/messages';

interface NameInputProps {
  label: string;
  value: string;
  /** Called on Enter or on leaving. It may refuse. */
  onRename: (name: string) => void;
}

/** A heading's text, edited in place. */
export function NameInput({ label, value, onRename }: NameInputProps): ReactElement {
  const [draft, setDraft] = useState<string | null>(null);

  function commit(): void {
    setDraft(null);
    if (draft !== null && draft !== value) void attempt(() => onRename(draft));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') commit();
    if (event.key === 'Escape' && draft !== null) {
      event.preventDefault();
      setDraft(null);
    }
  }

  return (
    <span className="name-input" data-text={draft ?? value}>
      <input
        aria-label={label}
        title="Rename"
        dir="auto"
        size={1}
        maxLength={MAX_NAME_LENGTH}
        spellCheck={false}
        value={draft ?? value}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={commit}
      />
    </span>
  );
}

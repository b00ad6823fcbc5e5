import './text-view.css';
import { Check, Pencil } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useDeferredValue, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Button, classNames, TextField } from '../../controls';
import type { CellViewProps } from '../view-props';
import { Markdown } from './markdown';

export default function TextView({ cell, change }: CellViewProps<'text'>): ReactElement {
  const { markdown } = cell.settings;
  const [isEditing, setEditing] = useState(markdown === '');
  const shown = useDeferredValue(markdown);
  const view = useRef<HTMLDivElement>(null);

  function edit(): void {
    flushSync(() => setEditing(true));
    view.current?.querySelector('textarea')?.focus();
  }

  function finish(): void {
    setEditing(false);
    view.current?.closest<HTMLElement>('.cell')?.focus({ preventScroll: true });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const finishes = event.key === 'Escape' || (event.key === 'Enter' && event.shiftKey);
    if (!isEditing || !finishes || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    finish();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: both handlers are short cuts to the button inside
    <div
      ref={view}
      className={classNames('text-view', isEditing && 'editing')}
      onKeyDown={onKeyDown}
      onDoubleClick={isEditing ? undefined : edit}
    >
      {isEditing && (
        <TextField
          label="Markdown"
          hideLabel
          help="Markdown, with formulas between dollar signs. Shift+Enter finishes."
          rows={6}
          value={markdown}
          onChange={(typed) => change({ markdown: typed })}
        />
      )}
      <Markdown text={shown || (isEditing ? '' : '*No text yet. Double-click to write some.*')} />
      <Button compact icon={isEditing ? Check : Pencil} onClick={isEditing ? finish : edit}>
        {isEditing ? 'Done' : 'Edit'}
      </Button>
    </div>
  );
}

import { type ReactElement, useState } from 'react';
import type { FieldProps } from './field';
import { TextField } from './text-field';

export type Parsed<T> = { value: T } | { error: string };

interface ParsedFieldProps<T> extends FieldProps {
  /** The current value, written out. */
  text: string;
  parse: (text: string) => Parsed<T>;
  onChange: (value: T) => void;
  placeholder?: string;
}

/** Hands on each valid value as it is typed. Invalid text stays in the box with its error until the value changes. */
export function ParsedField<T>({ text, parse, onChange, error, ...field }: ParsedFieldProps<T>): ReactElement {
  const [draft, setDraft] = useState<{ text: string; error?: string; over: string } | null>(null);
  const current = draft?.error && draft.over !== text ? null : draft;

  function edit(typed: string): void {
    const parsed = parse(typed);
    setDraft({ text: typed, error: 'error' in parsed ? parsed.error : undefined, over: text });
    if ('value' in parsed) onChange(parsed.value);
  }

  return (
    <TextField
      {...field}
      value={current?.text ?? text}
      error={current?.error ?? error}
      onChange={edit}
      onBlur={() => setDraft(current?.error ? current : null)}
    />
  );
}

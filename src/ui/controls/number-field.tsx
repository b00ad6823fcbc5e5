import type { ReactElement } from 'react';
import type { FieldProps } from './field';
import { type NumberLimits, parseNumber } from './parse-number';
import { ParsedField } from './parsed-field';

interface NumberFieldProps<T> extends FieldProps, NumberLimits {
  value: T;
  onChange: (value: T) => void;
  placeholder?: string;
}

export function NumberField({ value, min, max, integer, ...field }: NumberFieldProps<number>): ReactElement {
  return <ParsedField {...field} text={String(value)} parse={(text) => parseNumber(text, { min, max, integer })} />;
}

/** An empty box is null. Say what that means in the placeholder. */
export function OptionalNumberField(props: NumberFieldProps<number | null>): ReactElement {
  const { value, min, max, integer, ...field } = props;
  return (
    <ParsedField<number | null>
      {...field}
      text={String(value ?? '')}
      parse={(text) => (text.trim() === '' ? { value: null } : parseNumber(text, { min, max, integer }))}
    />
  );
}

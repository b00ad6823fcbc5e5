import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { Field, type FieldProps } from './field';

export interface Option<T> {
  value: T;
  label: string;
  disabled?: boolean;
}

export interface ChoiceProps<T> extends FieldProps {
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
}

/** Values may be strings, numbers or null. The placeholder shows while the value is none of the options. */
export function Select<T extends string | number | null>(
  props: ChoiceProps<T> & { placeholder?: string },
): ReactElement {
  const { value, options, onChange, placeholder = 'Choose…', ...field } = props;
  const listed = options.find((option) => option.value === value);

  function choose(key: string): void {
    const chosen = options.find((option) => JSON.stringify(option.value) === key);
    if (chosen) onChange(chosen.value);
  }

  return (
    <Field {...field}>
      {(attributes) => (
        <div className="select">
          <select
            {...attributes}
            className="input"
            title={listed?.label}
            value={listed ? JSON.stringify(value) : ''}
            onChange={(event) => choose(event.target.value)}
          >
            {!listed && (
              <option value="" disabled>
                {placeholder}
              </option>
            )}
            {options.map((option) => (
              <option
                key={JSON.stringify(option.value)}
                value={JSON.stringify(option.value)}
                disabled={option.disabled}
              >
                {option.label}
              </option>
            ))}
          </select>
          <ChevronDown />
        </div>
      )}
    </Field>
  );
}

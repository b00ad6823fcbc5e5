import type { ReactElement } from 'react';
import { Field, type FieldProps } from './field';

interface TextFieldProps extends FieldProps {
  value: string;
  /** Called at every keystroke. */
  onChange: (value: string) => void;
  onBlur?: () => void;
  /** The text is invalid and has not been handed on. */
  unsaved?: boolean;
  placeholder?: string;
  /** Makes it a text area of this many lines. */
  rows?: number;
  type?: 'text' | 'search' | 'url';
}

export function TextField(props: TextFieldProps): ReactElement {
  const { value, onChange, onBlur, unsaved, placeholder, rows, type = 'text', ...field } = props;
  const shared = {
    className: 'input',
    dir: 'auto',
    autoComplete: 'off',
    // Some browsers send what they check to a server.
    spellCheck: false,
    'data-unsaved': unsaved,
    value,
    placeholder,
    onBlur,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <Field {...field}>
      {(attributes) =>
        rows ? <textarea {...attributes} {...shared} rows={rows} /> : <input {...attributes} {...shared} type={type} />
      }
    </Field>
  );
}

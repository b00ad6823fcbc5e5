import { type ReactElement, useId } from 'react';
import { classNames } from './class-names';
import { FieldNote, type FieldProps } from './field';
import type { Option } from './select';

interface CheckboxProps extends Omit<FieldProps, 'hideLabel'> {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, help, error, wide, disabled, checked, onChange }: CheckboxProps): ReactElement {
  const noteId = useId();
  return (
    <div className={classNames('field', wide && 'wide')}>
      <label className="checkbox">
        <input
          type="checkbox"
          checked={checked}
          disabled={disabled}
          aria-describedby={help || error ? noteId : undefined}
          onChange={(event) => onChange(event.target.checked)}
        />
        {label}
      </label>
      <FieldNote id={noteId} help={help} error={error} />
    </div>
  );
}

interface CheckboxGroupProps<T> extends FieldProps {
  value: readonly T[];
  options: readonly Option<T>[];
  /** Gets the ticked values in the order of the options. */
  onChange: (value: T[]) => void;
}

export function CheckboxGroup<T extends string>(props: CheckboxGroupProps<T>): ReactElement {
  const { label, help, error, hideLabel, wide, disabled, value, options, onChange } = props;
  const noteId = useId();

  function toggle(toggled: T, checked: boolean): void {
    const all = options.map((option) => option.value);
    onChange(all.filter((each) => (each === toggled ? checked : value.includes(each))));
  }

  return (
    <fieldset
      className={classNames('field', wide && 'wide')}
      disabled={disabled}
      aria-describedby={help || error ? noteId : undefined}
    >
      <legend className={hideLabel ? 'visually-hidden' : 'field-label'}>{label}</legend>
      <div className="checkbox-group">
        {options.map((option) => (
          <Checkbox
            key={option.value}
            label={option.label}
            disabled={option.disabled}
            checked={value.includes(option.value)}
            onChange={(checked) => toggle(option.value, checked)}
          />
        ))}
      </div>
      <FieldNote id={noteId} help={help} error={error} />
    </fieldset>
  );
}

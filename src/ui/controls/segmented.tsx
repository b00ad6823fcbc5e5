import { type ReactElement, useId } from 'react';
import { classNames } from './class-names';
import { FieldNote } from './field';
import type { ChoiceProps } from './select';

/** One choice of a few, all in sight. */
export function Segmented<T extends string | number>(props: ChoiceProps<T>): ReactElement {
  const { label, help, error, hideLabel, wide, disabled, value, options, onChange } = props;
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div className={classNames('field', wide && 'wide')}>
      <span id={id} className={hideLabel ? 'visually-hidden' : 'field-label'}>
        {label}
      </span>
      <div
        className="segmented"
        role="radiogroup"
        aria-labelledby={id}
        aria-describedby={help || error ? noteId : undefined}
      >
        {options.map((option) => (
          <label key={option.value} className="segment">
            <input
              type="radio"
              name={id}
              checked={option.value === value}
              disabled={disabled || option.disabled}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      <FieldNote id={noteId} help={help} error={error} />
    </div>
  );
}

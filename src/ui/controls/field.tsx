import { type ReactElement, type ReactNode, useId } from 'react';
import { classNames } from './class-names';

export interface FieldProps {
  label: string;
  help?: ReactNode;
  /** Stands in the place of the help. */
  error?: string | null;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  /** Takes a whole row of `Fields`. */
  wide?: boolean;
  /** Takes two columns of `Fields`, for long names. */
  double?: boolean;
  disabled?: boolean;
}

interface ControlAttributes {
  id: string;
  disabled?: boolean;
  'aria-describedby'?: string;
  'aria-invalid': boolean;
}

/** A form's grid, with as many columns as fit. */
export function Fields({ children }: { children: ReactNode }): ReactElement {
  return <div className="fields">{children}</div>;
}

export function FieldNote({ id, help, error }: { id: string } & Pick<FieldProps, 'help' | 'error'>): ReactNode {
  if (!help && !error) return null;
  return (
    <div id={id} className={error ? 'field-error' : 'field-help'} role={error ? 'alert' : undefined}>
      {error || help}
    </div>
  );
}

export function Field(props: FieldProps & { children: (attributes: ControlAttributes) => ReactNode }): ReactElement {
  const { label, help, error, hideLabel, wide, double, disabled, children } = props;
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div className={classNames('field', wide && 'wide', double && 'double')}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : 'field-label'}>
        {label}
      </label>
      {children({ id, disabled, 'aria-describedby': help || error ? noteId : undefined, 'aria-invalid': !!error })}
      <FieldNote id={noteId} help={help} error={error} />
    </div>
  );
}

import type { ReactElement } from 'react';

interface ProgressProps {
  label: string;
  /** From 0 to 1, or null while the total is unknown. */
  value: number | null;
  detail?: string;
}

export function Progress({ label, value, detail }: ProgressProps): ReactElement {
  const percent = value === null ? undefined : Math.round(100 * Math.min(1, value));
  return (
    <div className="progress">
      <div className="row spread">
        <span>{label}</span>
        <span className="muted">{detail}</span>
      </div>
      <div className="progress-track" role="progressbar" aria-label={label} aria-valuenow={percent}>
        {percent === undefined ? (
          <div className="progress-bar unknown" />
        ) : (
          <div className="progress-bar" style={{ width: `${percent}%` }} />
        )}
      </div>
    </div>
  );
}

import type { ReactElement, ReactNode } from 'react';

export function Stats({ children }: { children: ReactNode }): ReactElement {
  return <dl className="stats">{children}</dl>;
}

/** A headline figure. It belongs inside `Stats`. */
export function Stat({ label, value, detail }: { label: string; value: ReactNode; detail?: ReactNode }): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd className="stat-value">{value}</dd>
      {detail && <dd className="stat-detail">{detail}</dd>}
    </div>
  );
}

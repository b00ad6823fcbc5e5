import type { ReactElement, ReactNode } from 'react';

interface EmptyStateProps {
  title?: string;
  /** What to do next. */
  children: ReactNode;
  actions?: ReactNode;
}

export function EmptyState({ title, children, actions }: EmptyStateProps): ReactElement {
  return (
    <div className="empty-state">
      {title && <strong>{title}</strong>}
      <div>{children}</div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

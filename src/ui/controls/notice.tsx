import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { IconButton } from './button';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export type Tone = keyof typeof ICONS;

interface NoticeProps {
  tone?: Tone;
  title?: string;
  children?: ReactNode;
  /** Compact buttons: the way out. */
  actions?: ReactNode;
  onDismiss?: () => void;
}

export function Notice({ tone = 'info', title, children, actions, onDismiss }: NoticeProps): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <div className="notice-body">
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {actions && <div className="row">{actions}</div>}
      {onDismiss && <IconButton compact icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

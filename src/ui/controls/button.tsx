import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { classNames } from './class-names';

export type ButtonVariant = 'default' | 'primary' | 'quiet' | 'danger';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: ButtonVariant;
  icon?: LucideIcon;
  compact?: boolean;
}

export function Button({ variant, icon: Icon, compact, className, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={classNames('button', variant, compact && 'compact', className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ label, className, ...rest }: IconButtonProps): ReactElement {
  return (
    <Button variant="quiet" aria-label={label} title={label} className={classNames('icon-only', className)} {...rest} />
  );
}

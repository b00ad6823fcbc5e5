import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Menu as AriaMenu, Button, MenuItem, MenuTrigger, Popover, Text } from 'react-aria-components';
import type { ButtonVariant } from './button';
import { classNames } from './class-names';

export interface MenuAction {
  label: string;
  onAction: () => void;
  icon?: LucideIcon;
  description?: string;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
}

interface MenuProps {
  label: string;
  items: readonly MenuAction[];
  icon?: LucideIcon;
  /** Keeps the label for screen readers only. */
  iconOnly?: boolean;
  variant?: ButtonVariant;
  compact?: boolean;
}

function Item({ action }: { action: MenuAction }): ReactElement {
  const { label, icon: Icon, description, shortcut, danger, disabled, onAction } = action;
  return (
    <MenuItem
      className={classNames('menu-item', danger && 'danger')}
      textValue={label}
      isDisabled={disabled}
      onAction={onAction}
    >
      {Icon && <Icon />}
      <span>
        <Text slot="label">{label}</Text>
        {description && (
          <Text slot="description" className="field-help">
            {description}
          </Text>
        )}
      </span>
      {shortcut && <kbd>{shortcut}</kbd>}
    </MenuItem>
  );
}

export function Menu({ label, items, icon: Icon, iconOnly, variant = 'quiet', compact }: MenuProps): ReactElement {
  return (
    <MenuTrigger>
      <Button
        className={classNames('button', variant, compact && 'compact', iconOnly && 'icon-only')}
        aria-label={iconOnly ? label : undefined}
      >
        {Icon && <Icon />}
        {!iconOnly && label}
      </Button>
      <Popover className="popover" placement={iconOnly ? 'bottom end' : 'bottom start'} offset={4}>
        <AriaMenu className="menu">
          {items.map((action) => (
            <Item key={action.label} action={action} />
          ))}
        </AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { IconButton } from './button';
import { classNames } from './class-names';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
  actions?: ReactNode;
  wide?: boolean;
}

/** Modal, and open for as long as it is rendered. */
export function Dialog({ title, onClose, children, actions, wide }: DialogProps): ReactElement {
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing before removal is what returns the focus to where it was.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className={classNames('dialog', wide && 'wide')}
      aria-labelledby={titleId}
      onCancel={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className="stack">
        <div className="row">
          <h2 id={titleId} className="dialog-title">
            {title}
          </h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        {children}
        {actions && <div className="row dialog-actions">{actions}</div>}
      </div>
    </dialog>
  );
}

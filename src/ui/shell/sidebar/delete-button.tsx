import { Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button, Dialog, IconButton } from '../../controls';
import { attempt } from '../../state/messages';

interface DeleteButtonProps {
  name: string;
  /** What will be lost. */
  consequence: string;
  onDelete: () => Promise<void>;
}

/** For what undo cannot bring back. */
export function DeleteButton({ name, consequence, onDelete }: DeleteButtonProps): ReactElement {
  const [isAsking, setAsking] = useState(false);

  function confirm(): void {
    setAsking(false);
    void attempt(onDelete);
  }

  const actions = (
    <>
      <Button onClick={() => setAsking(false)}>Keep</Button>
      <Button variant="danger" onClick={confirm}>
        Delete
      </Button>
    </>
  );
  return (
    <>
      <IconButton
        compact
        className="sidebar-delete"
        icon={Trash2}
        label={`Delete ${name}`}
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <Dialog title={`Delete “${name}”?`} actions={actions} onClose={() => setAsking(false)}>
          <p>{consequence} This cannot be undone.</p>
        </Dialog>
      )}
    </>
  );
}

import type { ReactElement } from 'react';
import { Button, Notice } from '../controls';

export function StartFailure({ message }: { message: string }): ReactElement {
  return (
    <main className="start-failure stack">
      <h1>Paraphrase Lab could not start</h1>
      <Notice tone="error">{message}</Notice>
      <div className="row">
        <Button variant="primary" onClick={() => location.reload()}>
          Try again
        </Button>
        <span className="muted">Nothing that is stored has been changed.</span>
      </div>
    </main>
  );
}

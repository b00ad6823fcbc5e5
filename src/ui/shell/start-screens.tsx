import type { ReactElement } from 'react';
import { Button, Notice } from '../controls';

export function StartDelay({ message }: { message: string }): ReactElement {
  return (
    <main className="start-screen stack">
      <h1>Paraphrase Lab is starting</h1>
      <Notice>{message}</Notice>
    </main>
  );
}

export function StartFailure({ message }: { message: string }): ReactElement {
  return (
    <main className="start-screen stack">
      <h1>Paraphrase Lab could not start</h1>
      <Notice tone="error">{message}</Notice>
      <div className="row">
        <Button variant="primary" onClick={() => location.reload()}>
          Try again
        </Button>
      </div>
    </main>
  );
}

import { Component, type ReactNode } from 'react';
import { messageOf } from '../../base/errors';
import { Button, Notice } from '../controls';

interface Props {
  what: string;
  /** The children get another try when any of these changes. */
  retryOn?: unknown[];
  children: ReactNode;
}

/** Keeps a fault in one view from taking the page with it. React offers this only to classes. */
export class ErrorBoundary extends Component<Props, { message: string | null }> {
  override state = { message: null as string | null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override componentDidUpdate(before: Props): void {
    const hasChanged = this.props.retryOn?.some((value, index) => value !== before.retryOn?.[index]);
    if (hasChanged && this.state.message !== null) this.setState({ message: null });
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    const reload = (
      <Button compact onClick={() => location.reload()}>
        Reload the page
      </Button>
    );
    return (
      <div className="cell-problem">
        <Notice tone="error" title={`${this.props.what} could not be shown`} actions={reload}>
          <p>{this.state.message}</p>
          <p>Your work is still stored. Undo your last edit, or reload.</p>
        </Notice>
      </div>
    );
  }
}

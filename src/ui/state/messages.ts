import { create } from 'zustand';
import { messageOf } from '../../base/errors';
import { isCancellation } from '../../base/task';
import type { Tone } from '../controls';

export interface Message {
  tone: Tone;
  text: string;
  action?: { label: string; run: () => void };
  /** Stays until it is replaced or dismissed. */
  lasting?: boolean;
}

/** The latest word on something that the user did. */
export const useMessage = create<{ message: Message | null }>(() => ({ message: null }));

export function tell(message: Message | null): void {
  useMessage.setState({ message });
}

/** Does something for the user, and tells them if it is refused. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!isCancellation(error)) tell({ tone: 'error', text: messageOf(error) });
  }
}

/** The same for something slow, which is announced while it lasts. */
export async function attemptSlowly(doing: string, action: () => Promise<unknown>): Promise<void> {
  const announcement: Message = { tone: 'info', text: `${doing}…`, lasting: true };
  tell(announcement);
  await attempt(action);
  if (useMessage.getState().message === announcement) tell(null);
}

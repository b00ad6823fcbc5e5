import { create } from 'zustand';
import { messageOf } from '../../base/errors';
import { isCancellation } from '../../base/task';
import type { Tone } from '../controls';

export interface Message {
  tone: Tone;
  text: string;
  action?: { label: string; run: () => void };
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

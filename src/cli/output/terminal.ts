import { once } from 'node:events';

const CLEAR_LINE = '\r\x1b[2K';
const CHUNK_CHARACTERS = 65_536;

let isStatusShown = false;

/** Messages quote users' files, whose control characters must not drive the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

function clearStatus(): void {
  if (isStatusShown) process.stderr.write(CLEAR_LINE);
  isStatusShown = false;
}

/** A line that the next one replaces, such as a progress bar. Only a terminal shows it. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(CLEAR_LINE + printable(text).slice(0, (process.stderr.columns || 80) - 1));
  isStatusShown = true;
}

/** A line on standard error. */
export function note(text: string): void {
  clearStatus();
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

/** A line of the result, on standard output. */
export function print(text: string): void {
  clearStatus();
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** One JSON line for each value, no faster than the reader takes them. */
export async function printJsonLines(values: Iterable<unknown>): Promise<void> {
  clearStatus();
  let chunk = '';
  for (const value of values) {
    chunk += `${JSON.stringify(value)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
    chunk = '';
  }
  process.stdout.write(chunk);
}

/** Waits until all that was written has left the process. */
export async function drain(): Promise<void> {
  clearStatus();
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
}

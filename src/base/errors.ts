/** A fault in what the user gave. Its message is shown as it is, so it names the file, the line and the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Goes by name, because an error that crossed a worker boundary has lost its class. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import type * as z from 'zod';
import { InputError, messageOf } from '../base/errors';

/** Strict, since a lenient decoder would change the words of a file in another encoding without a sign. */
function decodeUtf8(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${name} is not UTF-8 text. It is damaged or cut off, or was saved in another encoding.`);
  }
}

export function parseJsonFile(bytes: Uint8Array, name: string): unknown {
  const text = decodeUtf8(bytes, name);
  try {
    return JSON.parse(text);
  } catch (error) {
    // Engines word the cause as they like, and only some give its line.
    const cause = messageOf(error)
      .replace(/\s+/g, ' ')
      .replace(/position (\d+).*/, (_, at) => `line ${text.slice(0, Number(at)).split('\n').length}`);
    throw new InputError(`${name} is damaged or cut off: it is not valid JSON (${cause}).`);
  }
}

/** `where` starts the message of a refusal. */
export function parseOrRefuse<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${where}${path.length > 0 ? `, at ${path.join('.')}` : ''}: ${message}.`);
}

import type * as z from 'zod';
import { InputError } from '../../base/errors';

export function parseJsonFile(bytes: Uint8Array, path: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError(`${path}: it is cut off or damaged, and is not valid JSON.`);
  }
}

export function validated<T>(value: unknown, schema: z.ZodType<T>, path: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const place = issue.path.length > 0 ? `the entry ${issue.path.join('.')}` : 'its content';
  throw new InputError(`${path}: ${place} is not as expected. ${issue.message}.`);
}

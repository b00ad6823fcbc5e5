import * as z from 'zod';
import { InputError } from '../base/errors';
import type { Pair } from '../data/dataset';

const pairSchema = z.object({
  first: z.string(),
  second: z.string(),
  label: z.literal([0, 1]).nullable().default(null),
  score: z.number().nullable().default(null),
  set: z.string().nullable().default(null),
});

/** Callers in plain JavaScript have no compiler to tell them that a pair has the wrong shape. */
export function givenPairs(pairs: unknown, argument: string): Pair[] {
  const result = z.array(pairSchema).safeParse(pairs);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${z.core.toDotPath([argument, ...path])}: ${message}.`);
}

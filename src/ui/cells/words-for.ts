import type * as z from 'zod';
import type { CellKind } from '../../notebook/cell-kind';

/** A setting's label and line of help, from its cell's schema. */
export function wordsFor<Settings, Output>(
  kind: CellKind<Settings, Output>,
  key: keyof Settings & string,
): { label: string; help?: string } {
  const meta = (kind.schema.shape[key] as z.ZodType).meta();
  return { label: meta?.title ?? key, help: meta?.description };
}

import * as z from 'zod';
import type { CellKind } from '../cell-kind';

const schema = z.strictObject({ markdown: z.string().max(200_000).default('') });

export type TextSettings = z.infer<typeof schema>;
export type TextOutput = null;

export const textCell: CellKind<TextSettings, TextOutput> = {
  title: 'Text',
  description: 'Notes in Markdown, with formulas between dollar signs.',
  schema,
  slots: {},
  viewKeys: ['markdown'],
};

import { z } from 'zod';

export const FORMATS = ['tsv', 'csv', 'semicolons', 'pipes', 'json', 'blocks', 'parquet', 'xlsx'] as const;
export type Format = (typeof FORMATS)[number];

/** Whatever is left out is decided from the file's content. */
export const readOptionsSchema = z.strictObject({
  format: z.enum(FORMATS).optional(),
  /** A WHATWG label, such as `utf-8`, `utf-16le` or `windows-1252`. */
  encoding: z.string().optional(),
  /** A score above this is labelled 1. */
  threshold: z.number().optional(),
});

export type ReadOptions = z.infer<typeof readOptionsSchema>;

import * as z from 'zod';

/** Only the settings that the user changed. The model's own schema checks them, in the worker. */
export const modelSettingsSchema = z
  .record(
    z.string(),
    z.union([z.number(), z.boolean(), z.string(), z.array(z.number()), z.array(z.string()), z.null()]),
  )
  .default({});

export const seedSchema = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

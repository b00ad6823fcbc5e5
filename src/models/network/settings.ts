import { z } from 'zod';

export function countSetting(
  initial: number,
  least: number,
  most: number,
  title: string,
  description: string,
): z.ZodDefault<z.ZodInt> {
  return z.int().min(least).max(most).default(initial).meta({ title, description });
}

export function rateSetting(initial: number, title: string, description: string): z.ZodDefault<z.ZodNumber> {
  return z.number().min(0).max(1000).default(initial).meta({ title, description });
}

export function switchSetting(initial: boolean, title: string, description: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(initial).meta({ title, description });
}

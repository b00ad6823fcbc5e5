import type { Parsed } from './parsed-field';

export interface NumberLimits {
  min?: number;
  max?: number;
  integer?: boolean;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+$/;

/** Takes `200,000` as a count where a whole number is wanted, and otherwise a comma as the decimal mark. */
export function parseNumber(text: string, { min, max, integer }: NumberLimits = {}): Parsed<number> {
  const typed = text.trim();
  const plain = integer && GROUPED.test(typed) ? typed.replaceAll(',', '') : typed.replace(',', '.');
  const value = Number(plain);
  if (!DECIMAL.test(plain) || !Number.isFinite(value)) return { error: 'Enter a number.' };
  if (integer && !Number.isSafeInteger(value)) return { error: 'Enter a whole number.' };
  if (min !== undefined && value < min) return { error: `Enter at least ${min}.` };
  if (max !== undefined && value > max) return { error: `Enter at most ${max}.` };
  return { value };
}

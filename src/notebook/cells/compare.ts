import * as z from 'zod';
import type { CellKind } from '../cell-kind';
import { TRAIN_SLOT } from './slots';

const schema = z.strictObject({});

export type CompareSettings = z.infer<typeof schema>;
export type CompareOutput = null;

export const compareCell: CellKind<CompareSettings, CompareOutput> = {
  title: 'Compare',
  description: 'Put runs side by side, with paired tests.',
  schema,
  slots: { train: { ...TRAIN_SLOT, many: true } },
};

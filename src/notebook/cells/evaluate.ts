import * as z from 'zod';
import type { CellKind } from '../cell-kind';
import { TRAIN_SLOT } from './slots';

const schema = z.strictObject({});

export type EvaluateSettings = z.infer<typeof schema>;
export type EvaluateOutput = null;

export const evaluateCell: CellKind<EvaluateSettings, EvaluateOutput> = {
  title: 'Evaluate',
  description: 'Score a model, and find the pairs that it gets wrong.',
  schema,
  slots: { train: TRAIN_SLOT },
};

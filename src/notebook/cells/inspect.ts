import * as z from 'zod';
import type { CellKind } from '../cell-kind';
import { TRAIN_SLOT } from './slots';

const schema = z.strictObject({});

export type InspectSettings = z.infer<typeof schema>;
export type InspectOutput = null;

export const inspectCell: CellKind<InspectSettings, InspectOutput> = {
  title: 'Inspect',
  description: 'See why a model decided as it did.',
  schema,
  slots: { train: TRAIN_SLOT },
};

import * as z from 'zod';
import type { CellKind } from '../cell-kind';
import { TRAIN_SLOT } from './slots';

const schema = z.strictObject({});

export type ProbeSettings = z.infer<typeof schema>;
export type ProbeOutput = null;

export const probeCell: CellKind<ProbeSettings, ProbeOutput> = {
  title: 'Probe',
  description: 'Test a model on minimal pairs.',
  schema,
  slots: { train: TRAIN_SLOT },
};

import * as z from 'zod';
import type { CellKind } from '../cell-kind';
import type { Splits } from '../jobs/job';
import type { RecordRef } from '../store';

const schema = z.strictObject({});

export type DataSettings = z.infer<typeof schema>;
export type DataOutput = { splits: RecordRef<Splits> };

export const dataCell: CellKind<DataSettings, DataOutput> = {
  title: 'Data',
  description: 'Bring sentence pairs or ranking sets, and split them.',
  schema,
  slots: {},
};

import * as z from 'zod';
import type { VectorTable } from '../../data/vectors/word-vectors';
import type { CellKind } from '../cell-kind';
import type { RecordRef } from '../store';
import { DATA_SLOT } from './slots';

const schema = z.strictObject({});

export type VectorsSettings = z.infer<typeof schema>;
export type VectorsOutput = { table: RecordRef<VectorTable> | null };

export const vectorsCell: CellKind<VectorsSettings, VectorsOutput> = {
  title: 'Vectors',
  description: 'Choose word vectors, and see how well they cover the data.',
  schema,
  slots: { data: DATA_SLOT },
};

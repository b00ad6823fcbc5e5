import * as z from 'zod';
import type { CellKind } from '../cell-kind';
import { TRAIN_SLOT } from './slots';

const schema = z.strictObject({});

export type RankSettings = z.infer<typeof schema>;
export type RankOutput = null;

export const rankCell: CellKind<RankSettings, RankOutput> = {
  title: 'Rank',
  description: 'See how well a model orders graded candidates.',
  schema,
  slots: { train: TRAIN_SLOT },
};

import type { Slot } from '../cell-kind';

export const DATA_SLOT: Slot = { title: 'Data', help: 'The Data cell whose splits are used.', accepts: 'data' };

export const VECTORS_SLOT: Slot = {
  title: 'Word vectors',
  help: 'The table that words start from.',
  accepts: 'vectors',
  whenEmpty: 'Built-in GloVe',
};

export const TRAIN_SLOT: Slot = { title: 'Model', help: 'The Train cell whose runs are used.', accepts: 'train' };

import type { Preset, Settings } from '../model';

export const PAPER: Preset = {
  name: 'paper',
  title: "The paper's 200 epochs, in fixed order",
  settings: { epochs: 200, shuffle: false, keepBestEpoch: false },
};

/** Bizzoni and Lappin name the rows of their Table 2 without defining them. These readings are ours. */
const TABLE_2: [name: string, title: string, settings: Settings][] = [
  ['without-training', 'without training', { epochs: 0 }],
  ['full', 'the full model', {}],
  ['without-lstm', 'without LSTM', { lstm: false }],
  ['without-acnn', 'without ACNN', { convolution: false }],
  ['one-layer', 'one layer after concatenation', { head: [] }],
  ['cnn', 'CNN instead of ACNN', { dilation: 1 }],
  ['10-filters', '10 filters', { filters: 10 }],
  ['10-cells', 'LSTM of 10 cells', { cells: 10 }],
  ['without-dropout', 'without dropouts', { encoderDropout: 0, headDropout: 0 }],
  ['multiplication', 'merging via multiplication', { merge: 'multiply' }],
  ['without-dense', 'encoders without dense layers', { encoderDense: false }],
];

export const PRESETS: Preset[] = [
  PAPER,
  ...TABLE_2.map(([name, title, settings]) => ({
    name: `table2-${name}`,
    title: `Table 2: ${title}`,
    settings: { ...PAPER.settings, ...settings },
  })),
];

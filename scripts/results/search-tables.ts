// The search for settings. It reads only training files, and the dev files that pick an epoch.
import type { Settings } from '../../src/models/model';
import { crossValidate } from './cross-validate';
import type { System } from './runs';
import { formatMeasure, type Table } from './table';

type Trial = [change: string, system: System];

const LEADS = ['runs', 'vectors', 'bigrams'];
const MEASURES = [...LEADS, 'places', 'stretches', 'pairing', 'content', 'names', 'amounts'];
const NO_GRIDS = { pretrainEpochs: 0, levels: [], grids: [1, 1, 1, 1] };

const plus = (settings: Settings): System => ({ model: 'bi-cnn-mi-plus', settings });

/** A fixed penalty halves a trial's time. */
const withPenalty = (system: System, penalty: number): System => ({
  ...system,
  settings: { ...system.settings, penalty },
});

/** Each row adds to the one above it. */
const PLUS_TRIALS: Trial[] = [
  ['`lexical`, on scores where there are any', { model: 'lexical', settings: { useScores: true } }],
  ['+ `runs`, `vectors`, `bigrams`, and smaller scales', plus({ ...NO_GRIDS, additions: LEADS, landmarks: 0 })],
  [
    '+ `places`, `stretches`, `pairing`, `content`, `names`, `amounts`',
    plus({ ...NO_GRIDS, additions: MEASURES, landmarks: 0 }),
  ],
  ['+ `substitutions`', plus({ ...NO_GRIDS, landmarks: 0 })],
  ['+ the kernel, with 512 landmarks', plus(NO_GRIDS)],
  ['+ the pretrained grids: the defaults', plus({})],
];

export const plusSearch: Table = {
  name: 'plus-search',
  header: ['Features', 'MSRP accuracy', 'MSRP log loss', 'SICK Pearson'],
  async *rows() {
    for (const [change, system] of PLUS_TRIALS) {
      const { accuracy, logLoss } = await crossValidate(withPenalty(system, 3), 'msrp');
      const { pearson } = await crossValidate(withPenalty(system, 1), 'sick');
      yield [change, formatMeasure('accuracy', accuracy), logLoss.toFixed(3), pearson?.toFixed(3) ?? 'undefined'];
    }
  },
};

const network = (settings: Settings): System => ({ model: 'bi-cnn-mi', settings });
const CENTRED = { pretrainEpochs: 10, centre: true, epochs: 2 };
const FINE = { ...CENTRED, grids: [20, 20, 10, 4], classifierRate: 0.003 };

const NETWORK_TRIALS: Trial[] = [
  ['The defaults', network({})],
  ['Pretrained for 10 epochs', network({ pretrainEpochs: 10 })],
  ['Pretrained and centred, 2 epochs', network(CENTRED)],
  [
    'Centred, with rates 0.02 for embeddings and 0.1 for filters',
    network({ ...CENTRED, embeddingRate: 0.02, filterRate: 0.1 }),
  ],
  ['Centred, with an L2 weight of 0.5', network({ ...CENTRED, l2: 0.5 })],
  [
    'Centred, with grids 4, 4, 3, 2 and a classifier rate of 0.03',
    network({ ...CENTRED, grids: [4, 4, 3, 2], classifierRate: 0.03 }),
  ],
  ['`best`: centred, with grids 20, 20, 10, 4 and a classifier rate of 0.003', network(FINE)],
  ['`best`, with an embedding rate of 0.2', network({ ...FINE, embeddingRate: 0.2 })],
  ['`best`, with a classifier rate of 0.001', network({ ...FINE, classifierRate: 0.001 })],
  [
    '`best`, pretrained for 3 epochs with 100,000 news sentences added',
    { ...network({ ...FINE, pretrainEpochs: 3 }), news: true },
  ],
];

export const networkSearch: Table = {
  name: 'bi-cnn-mi-search',
  header: ['Settings', 'MSRP accuracy', 'MSRP log loss'],
  async *rows() {
    for (const [change, system] of NETWORK_TRIALS) {
      const { accuracy, logLoss } = await crossValidate(system, 'msrp');
      yield [change, formatMeasure('accuracy', accuracy), logLoss.toFixed(3)];
    }
  },
};

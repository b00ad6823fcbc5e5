import { newVariant } from '../cells/train';
import type { Cell } from '../document';
import { createCell } from '../edit';
import { textCellOf } from './text';

export function startHereCells(): Cell[] {
  const data = createCell('data', 'Sample');
  const model = createCell('train', 'Bi-CNN-MI', {}, { data: [data] });
  const networks = ['acnn-lstm', 'candidate-only'].map((name) => newVariant({ model: name, settings: { epochs: 10 } }));
  const variants = [...networks, newVariant({ model: 'lexical' })];
  const rankers = createCell('train', 'Rankers', { variants, folds: 2 }, { data: [data] });
  return [
    textCellOf(
      'Welcome',
      'Press **Run all** to train two networks that judge whether one sentence paraphrases another, and to look inside ' +
        'them. It all happens in this browser, and nothing leaves it.',
      'The sample is 250 sets of a reference and four candidates graded 1 to 5. It is model-written and model-labelled, ' +
        'and so small that the networks stay near chance: it shows the tools, and its scores reproduce no paper.',
    ),
    data,
    model,
    textCellOf(
      'Reading the heatmaps',
      'Bi-CNN-MI compares two sentences at four levels, from single words to the whole. Each row below goes from ' +
        'similarities, to the pooled grid that the classifier sees, to what each pool adds to the answer. ' +
        '**Hover** over a square to see its words, or **type** a pair of your own.',
    ),
    createCell('inspect', 'Look inside', {}, { train: [model] }),
    createCell('evaluate', 'Scores', {}, { train: [model] }),
    textCellOf(
      'Ranking',
      'ACNN-LSTM learns only yes or no, yet its output can order a set’s candidates from worst to best. This sweep ' +
        'cross-validates it beside two baselines: a copy that never sees the reference, and a linear model of word overlap. ' +
        'A ranking means little unless it beats them.',
    ),
    rankers,
    createCell('rank', 'Ranking quality', {}, { train: [rankers] }),
    textCellOf(
      'Next',
      '- Change a setting above. The cells that depend on it turn stale and say why; change it back, and their results return.\n' +
        '- **Add cell** has Probe for minimal pairs, Compare for paired tests, and Export for the weights with Python to run them.\n' +
        '- **New notebook** has both papers’ experiments, and a start for your own data.',
    ),
  ];
}

import { newVariant } from '../cells/train';
import type { Cell } from '../document';
import { createCell } from '../edit';
import { textCellOf } from './text';

export function yourOwnDataCells(): Cell[] {
  const data = createCell('data', 'Data', { source: 'files' });
  const model = createCell('train', 'Model', { variants: [newVariant({ model: 'bi-cnn-mi' })] }, { data: [data] });
  const baselines = [newVariant({ model: 'lexical' }), newVariant({ model: 'majority' })];
  const baseline = createCell('train', 'Baselines', { variants: baselines }, { data: [data] });
  return [
    textCellOf(
      'Your file',
      'Drop a file of sentence pairs below: a table with two sentences and a label or score in each row, as text, JSON, ' +
        'Parquet or a spreadsheet. Check the preview, then press **Run all**. The file never leaves this browser.',
    ),
    data,
    model,
    baseline,
    textCellOf(
      'Judging it',
      'These cells score the **dev** split, so try as many settings as you like. When you have chosen, switch them to ' +
        '**test**, once: the notebook counts the settings that were scored there.',
    ),
    createCell('evaluate', 'Evaluate', { split: 'dev' }, { train: [model] }),
    createCell('compare', 'Compare', { split: 'dev' }, { train: [model, baseline] }),
    createCell('inspect', 'Inspect', {}, { train: [model] }),
    createCell('export', 'Export', {}, { train: [model] }),
  ];
}

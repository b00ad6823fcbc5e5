import { describe, expect, it } from 'vitest';
import { trainFigures } from '../../../src/figures/cells/train';

function runOf(variant, seed, devLosses, accuracy) {
  const epochs = devLosses.map((devLoss, at) => ({ epoch: at + 1, trainLoss: 1, devLoss, devAccuracy: 0.5 }));
  const curve = epochs.map(({ epoch }) => ({ epoch, loss: 1 }));
  const bestEpoch = devLosses.indexOf(Math.min(...devLosses)) + 1;
  const history = epochs.length > 0 ? [{ name: 'train', curve, epochs, bestEpoch }] : [];
  return { variant, seed, fold: null, history, seconds: 2, heldOut: null, dev: { accuracy, f1: 0.5, logLoss: 0.25 } };
}

function outputOf(runs) {
  return {
    variants: [{ title: 'Network' }, { title: 'Linear' }, { title: 'Stopped' }],
    folds: null,
    runs,
    splits: { name: 'pairs.tsv' },
  };
}

describe('the figures of a Train cell', () => {
  it('show one run with its kept epoch', () => {
    const [loss, , table] = trainFigures(outputOf([runOf(0, 7, [0.6, 0.4, 0.5], 0.75)]));
    expect(loss.series.map(({ name }) => name)).toEqual(['Train', 'Dev']);
    expect(loss.guides).toEqual([{ label: 'Epoch kept', x: 2 }]);
    expect(table.rows).toEqual([['Network', 7, 2, 0.75, 0.5, 0.25, 2]]);
  });

  it('score a fold on its held-out pairs', () => {
    const run = { ...runOf(1, 1, [], 0.9), fold: 0, heldOut: { accuracy: 0.6, f1: 0.7, logLoss: 0.8 } };
    const [table] = trainFigures({ ...outputOf([run]), folds: 2 });
    expect(table.columns[4].title).toBe('Held-out accuracy');
    expect(table.rows).toEqual([['Linear', 1, 1, null, 0.6, 0.7, 0.8, 2]]);
  });

  it('average a sweep by model, without a curve for a linear model or a row for one that never ran', () => {
    const network = [0.25, 0.5, 0.75].map((value, seed) => runOf(0, seed, [value, value / 2], value));
    const linear = [1, 2, 3].map((seed) => runOf(1, seed, [], 1));
    const [, devLoss, table] = trainFigures(outputOf([...network, ...linear]));
    expect(devLoss.series).toMatchObject([{ name: 'Network', x: [1, 2], y: [0.5, 0.25] }]);
    expect(table.rows.map((row) => row.slice(0, 3))).toEqual([
      ['Network', 3, 0.5],
      ['Linear', 3, 1],
    ]);
  });
});

import type { SequenceView } from '../../models/explanation';
import type { Bars, Heatmap } from '../figure';
import { numbered, SENTENCE_NAMES } from './levels';

export interface SequencePlots {
  omissions: Bars;
  activations: Heatmap | null;
  states: Heatmap | null;
}

/** ACNN-LSTM along one sentence. */
export function sequencePlots(side: 'first' | 'second', tokens: string[], view: SequenceView): SequencePlots {
  const { omissions, activations, states } = view;
  const sentence = SENTENCE_NAMES[side];
  return {
    omissions: {
      kind: 'bars',
      title: `Leaving out each word, ${sentence.toLowerCase()}`,
      x: { label: 'Change in the logit' },
      categoryLabel: 'Word left out',
      categories: tokens.slice(0, omissions.length),
      series: [{ name: 'Change in the logit', values: omissions }],
    },
    activations: activations && {
      kind: 'heatmap',
      title: `Filter activations, ${sentence.toLowerCase()}`,
      rows: { label: 'Filter', ticks: numbered(activations.rows) },
      columns: { label: sentence, ticks: tokens.slice(0, activations.columns) },
      values: activations.values,
      valueLabel: 'Activation',
      scale: 'sequential',
    },
    states: states && {
      kind: 'heatmap',
      title: `LSTM states, ${sentence.toLowerCase()}`,
      rows: { label: 'Cell', ticks: numbered(states.rows) },
      columns: { label: 'Words read at each step', ticks: states.labels },
      values: states.values,
      valueLabel: 'State',
      scale: 'diverging',
    },
  };
}

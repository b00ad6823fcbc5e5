import type { SequenceView } from '../../models/explanation';
import type { Bars, Heatmap, Note } from '../figure';
import { numbered, SENTENCE_NAMES } from './levels';

export interface SequencePlots {
  unread: Note | null;
  omissions: Bars;
  activations: Heatmap | null;
  states: Heatmap | null;
}

function unreadNote(read: number, tokens: number): Note | null {
  if (read === tokens) return null;
  const text =
    read === 0
      ? 'No word changes the logit, as when a model never sees this sentence.'
      : `Words after the first ${read} of ${tokens} change nothing, as when a sentence is longer than the model reads.`;
  return { kind: 'note', tone: 'warning', text };
}

/** ACNN-LSTM along one sentence. */
export function sequencePlots(side: 'first' | 'second', tokens: string[], view: SequenceView): SequencePlots {
  const { omissions, activations, states } = view;
  const sentence = SENTENCE_NAMES[side];
  const read = omissions.findLastIndex((change) => change !== 0) + 1;
  return {
    unread: unreadNote(read, tokens.length),
    omissions: {
      kind: 'bars',
      title: `Leaving out each word, ${sentence.toLowerCase()}`,
      x: { label: 'Change in the logit' },
      categoryLabel: 'Word left out',
      categories: tokens.slice(0, read),
      series: [{ name: 'Change in the logit', values: omissions.slice(0, read) }],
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

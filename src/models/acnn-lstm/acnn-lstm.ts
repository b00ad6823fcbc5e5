import type { z } from 'zod';
import { InputError } from '../../base/errors';
import { padded } from '../../ops/graph';
import { shapesOf } from '../../ops/weights';
import type { ModelDefinition, ModelWeights } from '../model';
import { loadRanker } from './predictor';
import { PRESETS } from './presets';
import { type AcnnLstmSettings, acnnLstmSchema, type CandidateOnlySettings, type RankerSettings } from './settings';
import { trainRanker } from './train';
import { rankerLayouts, unitLength, withBothEncoders } from './weights';

/** All that ACNN-LSTM and its candidate-only control share. */
export function rankerDefinition<S extends CandidateOnlySettings>(
  name: string,
  schema: z.ZodObject & z.ZodType<S>,
): Omit<ModelDefinition<S>, 'title' | 'description' | 'presets'> {
  function settingsOf(weights: ModelWeights): RankerSettings {
    const { length, ...rest }: CandidateOnlySettings = (schema as z.ZodType<S>).parse(weights.settings);
    if (length === null) throw new InputError(`A trained ${name} model must state its length, and this one does not.`);
    return { ...rest, length };
  }

  return {
    name,
    schema,
    takesInit: false,
    train: (context) => trainRanker(name, context),
    embed: unitLength,
    shapes(weights) {
      const settings = settingsOf(weights);
      const dimensions = padded(weights.tensors.embedding?.shape[1] || 4);
      const layers = withBothEncoders(shapesOf(rankerLayouts(dimensions, settings)), settings);
      return { embedding: [weights.vocabulary.length, dimensions], ...layers };
    },
    load: (weights, backend) => loadRanker(weights, settingsOf(weights), backend),
  };
}

export const acnnLstm: ModelDefinition<AcnnLstmSettings> = {
  ...rankerDefinition('acnn-lstm', acnnLstmSchema),
  title: 'ACNN-LSTM',
  description:
    'Bizzoni and Lappin 2017: an atrous convolution and an LSTM encode each sentence, and dense layers score the pair.',
  presets: PRESETS,
};

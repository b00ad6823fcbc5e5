import { z } from 'zod';
import { gridSchema } from '../bi-cnn-mi/settings';
import { linearSettings } from '../linear/settings';
import { countSetting, rateSetting } from '../network/settings';

/** The groups of features that are added to those of `lexical`. */
export const ADDITIONS = [
  'runs',
  'places',
  'stretches',
  'pairing',
  'content',
  'names',
  'amounts',
  'vectors',
  'bigrams',
  'substitutions',
] as const;

export const plusSchema = z.strictObject({
  ...linearSettings(true),
  pretrainEpochs: countSetting(
    10,
    0,
    10_000,
    'Pretraining epochs',
    'Epochs of CNN-LM to run first, where no pretraining result is given.',
  ),
  additions: z
    .array(z.enum(ADDITIONS))
    .default([...ADDITIONS])
    .meta({
      title: 'Added features',
      description: 'The groups of features beyond the grids and those of the lexical model.',
    }),
  landmarks: countSetting(
    512,
    0,
    4096,
    'Landmarks',
    'Training pairs that each pair is compared with, by a Gaussian kernel.',
  ),
  gridScale: rateSetting(
    0.03,
    'Grid scale',
    'Multiplies the standardised grids. A smaller scale penalises their weights more.',
  ),
  ...gridSchema.shape,
});

export type PlusSettings = z.infer<typeof plusSchema>;

import { z } from 'zod';
import type { Settings } from '../model';
import { countSetting, rateSetting, switchSetting } from '../network/settings';

/** The longest that `length` becomes when it is left to the data. */
export const LONGEST_BY_DEFAULT = 64;

function dropoutSetting(initial: number, title: string, description: string): z.ZodDefault<z.ZodNumber> {
  return z.number().min(0).max(0.95).default(initial).meta({ title, description });
}

export const candidateOnlySchema = z.strictObject({
  epochs: countSetting(
    30,
    0,
    10_000,
    'Epochs',
    'The most passes over the pairs. The one with the lowest dev loss is kept.',
  ),
  batchSize: countSetting(32, 1, 512, 'Batch size', 'Pairs in one update.'),
  rate: rateSetting(1e-3, 'Rate', "Adam's learning rate."),
  shuffle: switchSetting(true, 'Shuffle', "Draw a new order for each epoch. The paper kept the file's."),
  keepBestEpoch: switchSetting(true, 'Keep the best epoch', 'Choose the epoch by dev loss. The paper kept the last.'),
  length: z
    .int()
    .min(2)
    .max(512)
    .multipleOf(2)
    .nullable()
    .default(null)
    .meta({
      title: 'Length',
      description: `An even number of tokens to pad or cut sentences to. Leave it empty for the longest in training, up to ${LONGEST_BY_DEFAULT}.`,
    }),
  convolution: switchSetting(true, 'Convolution', 'Without it and its pooling, the LSTM reads the word vectors.'),
  filters: countSetting(50, 1, 512, 'Filters', 'Of the atrous convolution.'),
  width: countSetting(5, 1, 15, 'Filter width', 'Words under one filter.'),
  dilation: countSetting(2, 1, 16, 'Dilation', "The step between a filter's words. With 1 it is a plain convolution."),
  lstm: switchSetting(true, 'LSTM', 'Without it, a sentence is the maximum over time.'),
  cells: countSetting(50, 1, 256, 'LSTM cells', 'The size of its state.'),
  encoderDense: switchSetting(
    true,
    'Dense layers in the encoder',
    "Without them, the LSTM's last state is the encoding.",
  ),
  hidden: countSetting(50, 1, 2048, 'Encoder hidden size', "Of the encoder's first dense layer."),
  out: countSetting(300, 1, 2048, 'Encoding size', "Of the encoder's second dense layer."),
  head: z.array(z.int().min(1).max(2048)).max(8).default([300, 100, 50, 10]).meta({
    title: 'Head sizes',
    description: 'The dense layers between the encodings and the last layer, which gives the logit.',
  }),
  encoderDropout: dropoutSetting(0.5, 'Encoder dropout', "Between the encoder's two dense layers."),
  headDropout: dropoutSetting(0.2, 'Head dropout', "After the head's first layer."),
  initialisation: z.enum(['pytorch', 'glorot']).default('pytorch').meta({
    title: 'Initial weights',
    description: "PyTorch's defaults, or Glorot's with a forget-gate bias of 1.",
  }),
});

export const acnnLstmSchema = candidateOnlySchema.extend({
  merge: z.enum(['concatenate', 'multiply']).default('concatenate').meta({
    title: 'Merge',
    description: 'How the two encodings are joined.',
  }),
  shared: switchSetting(false, 'Share the encoders', 'Encode both sentences with the same weights.'),
});

export type CandidateOnlySettings = z.infer<typeof candidateOnlySchema>;
export type AcnnLstmSettings = z.infer<typeof acnnLstmSchema>;

/** Either model's settings, with the length resolved. Without `merge`, the network never sees the first sentence. */
export type RankerSettings = Omit<CandidateOnlySettings, 'length'> &
  Partial<Pick<AcnnLstmSettings, 'merge' | 'shared'>> & { length: number };

export type Side = 'first' | 'second';

export function sidesOf({ merge }: Settings): Side[] {
  return merge ? ['first', 'second'] : ['second'];
}

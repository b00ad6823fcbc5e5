/** The built-in ranking sets. */
export const SAMPLE = {
  /** Under `public/`. */
  file: 'sample/ranking-sets.txt',
  name: 'Built-in sample (model-written, model-labelled)',
  terms:
    'The built-in sample is model-written and model-labelled. It follows the design of Bizzoni and Lappin (2017), ' +
    'but it is not their corpus: scores on it reproduce no published result.',
};

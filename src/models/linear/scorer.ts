import { sumOf } from '../../stats/numbers';
import type { Explanation, Part } from '../explanation';
import type { ModelWeights, Predictor } from '../model';
import { type DenseGroup, type FeatureGroup, type Features, forEachInput, type SparseGroup } from './features';
import { namesOwnedBy } from './named-rows';
import type { TokenPair } from './token-pair';
import { dot } from './vector-maths';

interface GroupScorer<Input> {
  contribution(input: Input): number;
  features(input: Input): Part['features'];
}

function denseScorer<Input>(group: DenseGroup<Input>, weight: Float32Array, mean: Float32Array): GroupScorer<Input> {
  return {
    contribution(input) {
      const values = group.read(input);
      return weight.reduce((total, factor, index) => total + factor * (values[index] - mean[index]), 0);
    },
    features(input) {
      const values = group.read(input);
      return group.names?.map((name, index) => ({
        name,
        value: values[index],
        contribution: weight[index] * (values[index] - mean[index]),
      }));
    },
  };
}

function sparseScorer<Input>(
  group: SparseGroup<Input>,
  weight: Float32Array,
  mean: Float32Array,
  names: string[],
): GroupScorer<Input> {
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const expected = dot(weight, mean);
  const columnsOf = (input: Input): number[] => [...group.read(input)].flatMap((name) => columnOf.get(name) ?? []);
  const contribution = (input: Input): number => sumOf(columnsOf(input).map((column) => weight[column])) - expected;
  return {
    contribution,
    features(input) {
      const present = columnsOf(input).map((column) => ({
        name: names[column],
        value: 1,
        contribution: weight[column] * (1 - mean[column]),
      }));
      const absent = contribution(input) - sumOf(present.map((feature) => feature.contribution));
      return [...present, { name: 'all that this pair lacks', value: 0, contribution: absent }];
    },
  };
}

function scorerOf<Input>(group: FeatureGroup<Input>, weights: ModelWeights): GroupScorer<Input> {
  const weight = weights.tensors[`${group.name}.weight`].values;
  const mean = weights.tensors[`${group.name}.mean`].values;
  if (group.kind === 'dense') return denseScorer(group, weight, mean);
  return sparseScorer(group, weight, mean, namesOwnedBy(group.name, weights));
}

export function linearShapes<Input>(groups: FeatureGroup<Input>[], weights: ModelWeights): Record<string, number[]> {
  const shapes: Record<string, number[]> = { bias: [1] };
  for (const group of groups) {
    const size = group.kind === 'dense' ? group.size : namesOwnedBy(group.name, weights).length;
    shapes[`${group.name}.weight`] = [size];
    shapes[`${group.name}.mean`] = [size];
  }
  return shapes;
}

/** `views` adds what a model shows beside its waterfall. */
export function linearPredictor<Input extends TokenPair>(
  features: Features<Input>,
  weights: ModelWeights,
  views?: (input: Input) => Pick<Explanation, 'alignment'>,
): Predictor {
  const [base] = weights.tensors.bias.values;
  const scorers = features.groups.map((group) => scorerOf(group, weights));
  return {
    async predict(pairs) {
      const logits = new Float32Array(pairs.length);
      await forEachInput(features, pairs, (input, index) => {
        logits[index] = base + sumOf(scorers.map((scorer) => scorer.contribution(input)));
      });
      return logits;
    },
    async explain(pair) {
      const [input] = await features.prepare([pair]);
      const parts = features.groups.map(({ name, title }, index) => ({
        name,
        title,
        contribution: scorers[index].contribution(input),
        features: scorers[index].features(input),
      }));
      const logit = base + sumOf(parts.map((part) => part.contribution));
      return { first: input.first, second: input.second, logit, waterfall: { base, parts }, ...views?.(input) };
    },
    dispose: () => {},
  };
}

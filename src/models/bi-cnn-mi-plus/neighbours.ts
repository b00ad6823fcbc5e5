// The one nonlinear part: a Gaussian kernel between this pair's features and those of some training pairs, the
// landmarks. It lets the features act together, and it is still one more term in the sum.
import { type Tensor, type Tensors, tensorOf } from '../../base/tensor';
import { varianceOf } from '../../stats/numbers';
import { cholesky, solveLower, solveUpper } from '../linear/cholesky';
import { type DenseGroup, widthOf } from '../linear/features';
import { dot } from '../linear/vector-maths';

/** Keeps the landmarks' kernel matrix positive definite when two of them are the same pair. */
const JITTER = 1e-3;
const SCALE = 4;

/** Groups that count together: their standardised features' mean squared difference, times `weight`, is a distance. */
export interface Source<Input> {
  groups: DenseGroup<Input>[];
  weight: number;
}

export interface Landmarks {
  /** [features]: kernel = exp(−‖factors × features − point‖²) */
  factors: Tensor;
  /** [landmarks, features] */
  points: Tensor;
}

export function sourceWidth<Input>(sources: Source<Input>[]): number {
  return widthOf(sources.flatMap(({ groups }) => groups));
}

function featuresOf<Input>(sources: Source<Input>[], input: Input): number[] {
  return sources.flatMap(({ groups }) => groups.flatMap((group) => Array.from(group.read(input))));
}

function kernelsOf({ shape: [count, width], values }: Tensor, point: Float64Array): Float64Array {
  const kernels = new Float64Array(count);
  for (let landmark = 0, at = 0; landmark < count; landmark++) {
    let distance = 0;
    for (let index = 0; index < width; index++) {
      const gap = point[index] - values[at++];
      distance += gap * gap;
    }
    kernels[landmark] = Math.exp(-distance);
  }
  return kernels;
}

export function landmarksFrom<Input>(sources: Source<Input>[], inputs: Input[]): Landmarks {
  const rows = inputs.map((input) => featuresOf(sources, input));
  const shares = sources.flatMap((source) =>
    new Array<number>(widthOf(source.groups)).fill(source.weight / widthOf(source.groups)),
  );
  const width = shares.length;
  const factors = tensorOf([width], (column) => {
    const variance = rows.length > 1 ? varianceOf(rows.map((row) => row[column])) : 0;
    return variance > 1e-8 ? Math.sqrt(shares[column] / variance) : 0;
  });
  const points = tensorOf(
    [rows.length, width],
    (at) => rows[Math.floor(at / width)][at % width] * factors.values[at % width],
  );
  return { factors, points };
}

export function neighboursGroup<Input>(sources: Source<Input>[], { factors, points }: Landmarks): DenseGroup<Input> {
  return {
    kind: 'dense',
    name: 'neighbours',
    title: 'Likeness to training pairs',
    scale: SCALE,
    size: points.shape[0],
    read: (input) =>
      kernelsOf(
        points,
        Float64Array.from(featuresOf(sources, input), (value, at) => value * factors.values[at]),
      ),
  };
}

/**
 * Nyström's method. With L Lᵀ the landmarks' own kernel matrix, fitting L⁻¹ × kernels gives the kernel's penalty.
 * `unwhiten` turns the fitted tensors into those of the plain kernels, so that a trained model needs no L.
 */
export function whitened<Input>(
  group: DenseGroup<Input>,
  { points }: Landmarks,
): { group: DenseGroup<Input>; unwhiten(fitted: Tensors): void } {
  const [count, width] = points.shape;
  const lower = Array.from({ length: count }, (_, row) => {
    const point = Float64Array.from(points.values.subarray(row * width, (row + 1) * width));
    const kernels = kernelsOf({ ...points, shape: [row + 1, width] }, point);
    kernels[row] += JITTER;
    return kernels;
  });
  cholesky(lower);

  function read(input: Input): Float64Array {
    const kernels = Float64Array.from(group.read(input));
    solveLower(lower, kernels);
    return kernels;
  }

  function unwhiten(fitted: Tensors): void {
    const { [`${group.name}.weight`]: weight, [`${group.name}.mean`]: mean } = fitted;
    const plain = Float64Array.from(weight.values);
    solveUpper(lower, plain);
    weight.values.set(plain);
    mean.values.set(lower.map((row) => dot(row, mean.values)));
  }

  return { group: { ...group, keepsSizes: true, read }, unwhiten };
}

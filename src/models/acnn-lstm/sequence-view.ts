import type { Tensor } from '../../base/tensor';
import { reachBefore } from '../../ops/atrous-convolution/atrous-convolution';
import { padded } from '../../ops/graph';
import type { TimelineRows } from '../../ops/timeline';
import type { Matrix, SequenceView } from '../explanation';
import type { RankerSettings } from './settings';

/** [filters, tokens]: the convolution after its ReLU, which the network pools at once and never keeps. */
export function activationsOf(
  vectors: Float32Array[],
  tokens: number,
  weight: Tensor,
  bias: Tensor,
  settings: RankerSettings,
): Matrix {
  const [filters, dimensions, width] = weight.shape;
  const values = new Float32Array(filters * tokens);
  for (let filter = 0; filter < filters; filter++) {
    for (let token = 0; token < vectors.length; token++) {
      let sum = bias.values[filter];
      for (let w = 0; w < width; w++) {
        const vector = vectors[token + w * settings.dilation - reachBefore(settings)] ?? [];
        for (let d = 0; d < vector.length; d++) sum += weight.values[(filter * dimensions + d) * width + w] * vector[d];
      }
      values[filter * tokens + token] = Math.max(0, sum);
    }
  }
  return { rows: filters, columns: tokens, values };
}

/** [cells, steps]: the state after each step that holds a word, for a batch of one sentence. */
export function statesOf(
  tokens: string[],
  { offsets }: TimelineRows,
  before: Float32Array,
  last: Float32Array,
  { cells, length, convolution }: RankerSettings,
): SequenceView['states'] {
  const stride = convolution ? 2 : 1;
  const padding = length - tokens.length;
  const first = Math.floor(padding / stride);
  const columns = length / stride - first;
  const values = new Float32Array(cells * columns);
  const labels = Array.from({ length: columns }, (_, column) => {
    const next = first + column + 1;
    const state = column === columns - 1 ? last : before.subarray((offsets[next] + 1) * padded(cells));
    for (let cell = 0; cell < cells; cell++) values[cell * columns + column] = state[cell];
    return tokens.slice(Math.max(0, (next - 1) * stride - padding), next * stride - padding).join(' ');
  });
  return { rows: cells, columns, values, labels };
}

import * as tf from '@tensorflow/tfjs';
import { maskOf, type PaddedSequences, takeChosen } from '../stock';

export function kMax({ values, lengths }: PaddedSequences, k: number[]): PaddedSequences {
  const [sentences, maps, positions, rows] = values.shape;
  const most = Math.max(...k);
  const width = Math.max(positions, most);
  const inRows = values.transpose([0, 1, 3, 2]).reshape([sentences, maps * rows, positions]);
  const byRow =
    width > positions
      ? inRows.pad([
          [0, 0],
          [0, 0],
          [0, width - positions],
        ])
      : inRows;
  const kept = maskOf(
    k.map((count, n) => Math.min(count, lengths[n])),
    most,
  ).expandDims(1);
  const picked = takeChosen(byRow, (x) => {
    const best = tf.topk(x.add(maskOf(lengths, width).sub(1).mul(1e30).expandDims(1)), most).indices;
    // A second top-k sorts the picks into sentence order, with those that are not kept last.
    const earliness = tf.sub(width - 1, best.cast('float32')).mul(kept);
    const inOrder = tf.sub(width - 1, tf.topk(earliness, most).values).cast('int32');
    return inOrder.add(tf.range(0, x.size, width, 'int32').reshape([sentences, -1, 1]));
  });
  return { values: picked.mul(kept).reshape([sentences, maps, rows, most]).transpose([0, 1, 3, 2]), lengths: k };
}

import * as tf from '@tensorflow/tfjs';
import { takeChosen } from '../stock';

export interface StockLookup {
  /** The batch's distinct ids, with the padding first. */
  distinct: tf.Tensor1D;
  /** Their rows. A gradient with respect to these is as small as the batch, where one for the table would be dense. */
  rows: tf.Tensor;
  /** [slots, columns], from `rows`. */
  spread(rows: tf.Tensor): tf.Tensor;
}

export function lookup(table: tf.Tensor, ids: Int32Array): StockLookup {
  const places = new Map([0, ...new Set(ids)].filter((id, at) => id > 0 || at === 0).map((id, place) => [id, place]));
  const distinct = tf.tensor1d([...places.keys()], 'int32');
  const columns = table.shape[1] ?? 0;
  const starts = tf.tensor2d(
    ids.map((id) => (places.get(id) ?? 0) * columns),
    [ids.length, 1],
    'int32',
  );
  return {
    distinct,
    rows: tf.gather(table, distinct),
    spread: (rows) => takeChosen(rows, () => starts.add(tf.range(0, columns, 1, 'int32'))),
  };
}

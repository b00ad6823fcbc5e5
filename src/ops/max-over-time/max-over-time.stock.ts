import * as tf from '@tensorflow/tfjs';
import { takeChosen } from '../stock';

/** [N, T, columns] to [N, columns]. `tf.max` would send the gradient to every tie. */
export function maxOverTime(x: tf.Tensor): tf.Tensor {
  const [, steps, columns] = x.shape;
  return takeChosen(x, (values) => {
    const starts = tf
      .range(0, x.size, steps * columns, 'int32')
      .expandDims(1)
      .add(tf.range(0, columns, 1, 'int32'));
    return values.argMax(1).mul(tf.scalar(columns, 'int32')).add(starts);
  });
}

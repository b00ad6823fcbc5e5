import type { Job } from '../jobs/job';
import type { DataOutput } from './data';

/** How messages and the model card name the data, and its terms of use. */
export function creditOf({ splits, parts, terms }: DataOutput): Job['credit'] {
  const dev = parts.dev.file?.name ?? `the dev split of ${splits.name}`;
  return { names: { train: splits.name, dev }, terms };
}

import { use } from 'react';
import type { QueryResult } from '../../../notebook/cells/engines';
import { createCell } from '../../../notebook/edit';
import { lab } from '../../state/lab';

export type ModelInfo = QueryResult<'pretrain', 'model'>;

let models: Promise<ModelInfo[]> | undefined;
let pretrainingModel: Promise<ModelInfo> | undefined;

/** The worker describes the models, so that the page never loads their code. Both hooks suspend until it has. */
export function useModels(): ModelInfo[] {
  models ??= lab().query(createCell('train', 'Models'), 'models', null);
  return use(models);
}

export function usePretrainingModel(): ModelInfo {
  pretrainingModel ??= lab().query(createCell('pretrain', 'Model'), 'model', null);
  return use(pretrainingModel);
}

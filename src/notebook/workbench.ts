import { BUILT_IN_VECTORS_FILE, decodeBuiltInVectors } from '../data/vectors/built-in';
import { prepareVectors, type VectorTable, type WordVectors } from '../data/vectors/word-vectors';
import type { ModelWeights, Predictor } from '../models/model';
import { findModel } from '../models/registry';
import { withWholeTable } from '../training/whole-table';
import type { Workbench } from './context';
import type { StoredModel } from './jobs/job';
import { createRecent } from './recent';
import { readRecord } from './records';
import type { RecordRef } from './store';

/** A stored model keeps only the words that it trained on. An imported one came with its whole table. */
export async function wholeWeights(model: StoredModel, workbench: Pick<Workbench, 'vectors'>): Promise<ModelWeights> {
  return model.imported ? model.weights : withWholeTable(model.weights, await workbench.vectors(model.vectors));
}

export function createWorkbench({ store, backend, asset }: Pick<Workbench, 'store' | 'backend' | 'asset'>): Workbench {
  const backends = createRecent(1);
  const tables = createRecent(2);
  const records = createRecent(12);
  const predictors = createRecent(6, (predictor: Predictor) => predictor.dispose());
  let turn: Promise<unknown> = Promise.resolve();

  function vectors(table: RecordRef<VectorTable> | null): Promise<WordVectors> {
    return tables(table?.recordId ?? BUILT_IN_VECTORS_FILE, async () =>
      prepareVectors(table ? await readRecord(store, table) : decodeBuiltInVectors(await asset(BUILT_IN_VECTORS_FILE))),
    );
  }

  async function loadPredictor(model: RecordRef<StoredModel>): Promise<Predictor> {
    const weights = await wholeWeights(await readRecord(store, model), { vectors });
    return findModel(weights.model).load(weights, await workbench.backend());
  }

  /** Calls take turns, so that no predictor is disposed of, to make room for another, while it works. */
  function withPredictor<T>(model: RecordRef<StoredModel>, use: (predictor: Predictor) => Promise<T>): Promise<T> {
    const result = turn.then(async () => use(await predictors(model.recordId, () => loadPredictor(model))));
    turn = result.catch(() => {});
    return result;
  }

  const workbench: Workbench = {
    store,
    asset,
    vectors,
    backend: () => backends('backend', backend),
    read: (ref) => records(ref.recordId, () => readRecord(store, ref)),
    cached: createRecent(8),
    predictor: async (model) => ({
      predict: (pairs) => withPredictor(model, (predictor) => predictor.predict(pairs)),
      explain: (pair) => withPredictor(model, (predictor) => predictor.explain(pair)),
      dispose: () => {},
    }),
  };
  return workbench;
}

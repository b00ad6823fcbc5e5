import type { Origin } from '../../../data/download';
import { MRPC } from '../../../data/mrpc';
import { placeFiles } from '../../../data/place-files';
import { type DataSource, SPLIT_NAMES, type SplitName } from '../../../notebook/cells/data';
import type { CellOf } from '../../../notebook/document';
import { lab } from '../../state/lab';
import { type TaskState, useTask } from '../use-task';

interface Importer {
  task: TaskState;
  /** One file goes to `split`. Several go where their names say. */
  add(split: SplitName, origins: Origin[]): void;
  addMrpc(): void;
}

export function useImport(
  cell: CellOf<'data'>,
  onImported: (sources: Partial<Record<SplitName, DataSource>>) => void,
): Importer {
  const task = useTask();

  function start(origins: Origin[], place: () => readonly SplitName[], credit: Pick<DataSource, 'terms'> = {}): void {
    void task.start('Opening', async (controls) => {
      const splits = place();
      const files = await lab().query(cell, 'importFiles', origins, controls);
      if (controls.signal?.aborted) return;
      onImported(Object.fromEntries(files.map((file, index) => [splits[index], { file, options: {}, ...credit }])));
    });
  }

  return {
    task,
    add(split, origins) {
      const names = origins.map((origin) => ('url' in origin ? origin.url : origin.name));
      start(origins, () => (names.length === 1 ? [split] : placeFiles(names)));
    },
    addMrpc() {
      const origins = SPLIT_NAMES.map((split) => ({ url: MRPC.urls[split] }));
      start(origins, () => SPLIT_NAMES, { terms: MRPC.terms });
    },
  };
}

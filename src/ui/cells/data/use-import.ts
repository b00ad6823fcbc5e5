import { useRef } from 'react';
import { InputError, messageOf } from '../../../base/errors';
import type { Task } from '../../../base/task';
import type { Origin } from '../../../data/download';
import { MRPC } from '../../../data/mrpc';
import { placeFiles } from '../../../data/place-files';
import { type DataSource, SPLIT_NAMES, type SplitName } from '../../../notebook/cells/data';
import type { CellProgress } from '../../../notebook/context';
import type { CellOf } from '../../../notebook/document';
import { lab } from '../../state/lab';
import { type TaskState, useTask } from '../use-task';

interface Importer {
  task: TaskState;
  /** One file goes to `split`. Several go where their names say. */
  add(split: SplitName, origins: Origin[]): void;
  addMrpc(): void;
}

interface Request {
  origins: Origin[];
  /** One for each origin. It may refuse. */
  place(): readonly SplitName[];
  credit?: Pick<DataSource, 'terms'>;
}

/** A file that is added while another is loading waits its turn. Cancelling drops them all. */
export function useImport(
  cell: CellOf<'data'>,
  onImported: (sources: Partial<Record<SplitName, DataSource>>) => void,
): Importer {
  const task = useTask();
  const queue = useRef<Request[] | null>(null);

  async function serve({ origins, place, credit }: Request, controls: Task<CellProgress>): Promise<void> {
    const splits = place();
    const files = await lab().query(cell, 'importFiles', origins, controls);
    controls.signal?.throwIfAborted();
    onImported(Object.fromEntries(files.map((file, index) => [splits[index], { file, options: {}, ...credit }])));
  }

  async function serveAll(requests: Request[], controls: Task<CellProgress>): Promise<void> {
    const release = (): void => {
      if (queue.current === requests) queue.current = null;
    };
    queue.current = requests;
    controls.signal?.addEventListener('abort', release);
    const refusals: string[] = [];
    for (const request of requests) {
      await serve(request, controls).catch((error) => refusals.push(messageOf(error)));
      controls.signal?.throwIfAborted();
    }
    release();
    if (refusals.length > 0) throw new InputError(refusals.join(' '));
  }

  function enqueue(request: Request): void {
    if (queue.current) queue.current.push(request);
    else void task.start('Opening', (controls) => serveAll([request], controls));
  }

  return {
    task,
    add(split, origins) {
      const names = origins.map((origin) => ('url' in origin ? origin.url : origin.name));
      enqueue({ origins, place: () => (names.length === 1 ? [split] : placeFiles(names)) });
    },
    addMrpc() {
      const origins = SPLIT_NAMES.map((split) => ({ url: MRPC.urls[split] }));
      enqueue({ origins, place: () => SPLIT_NAMES, credit: { terms: MRPC.terms } });
    },
  };
}

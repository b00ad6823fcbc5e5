import type { Database, RunRow } from './database';

const RUN_VERSION = 1;

export async function saveRun(database: Database, run: Pick<RunRow, 'key' | 'paused' | 'progress'>): Promise<void> {
  const row = { ...run, version: RUN_VERSION, savedAt: Date.now() };
  await database.write(['runs'], (transaction) => transaction.objectStore('runs').put(row));
}

export function deleteRun(database: Database, key: string): Promise<void> {
  return database.write(['runs'], (transaction) => transaction.objectStore('runs').delete(key));
}

export async function listRuns(database: Database): Promise<RunRow[]> {
  const rows = await database.read(['runs'], (transaction) => transaction.objectStore('runs').getAll());
  return rows.filter(({ version }) => version <= RUN_VERSION);
}

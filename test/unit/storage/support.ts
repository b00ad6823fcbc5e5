import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { storeOn } from '../../../src/notebook/shelf';
import { type Database, openDatabase } from '../../../src/storage/database';
import { databaseShelf, readCatalogue } from '../../../src/storage/records';

export async function freshDatabase(onNotice?: (message: string) => void) {
  globalThis.indexedDB = new IDBFactory();
  const database = await openDatabase(onNotice);
  return { database, store: storeOn(databaseShelf(database)) };
}

export async function recordIds(database: Database) {
  return [...(await database.read(['records'], readCatalogue)).keys()];
}

export function everything(database: Database) {
  const tables = ['notebooks', 'records', 'chunks', 'runs'] as const;
  return database.read([...tables], (transaction) =>
    Promise.all(tables.map((name) => transaction.objectStore(name).getAll())),
  );
}

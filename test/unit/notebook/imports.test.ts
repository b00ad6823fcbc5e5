import { afterAll, expect, test } from 'vitest';
import { dataCell } from '../../../src/notebook/cells/data';
import { dataEngine } from '../../../src/notebook/cells/data.run';
import { vectorsEngine } from '../../../src/notebook/cells/vectors.run';
import { SERVED_PAIRS, startDataServer } from '../../data-server';

const server = await startDataServer();
afterAll(server.close);

const at = (path) => ({ url: server.origin + path });
const file = (text, name = 'pairs.csv') => new File([text], name);
const rows = (count, word) =>
  Array.from({ length: count }, (_, row) => `${word} one ${row}.,${word} two ${row}.,${row % 2}\n`).join('');

function contextWith(overrides = {}) {
  const records = new Map();
  const controller = new AbortController();
  const store = {
    async put({ id, name }, value) {
      records.set(id, value);
      return { recordId: id, name };
    },
    get: async (id) => records.get(id),
    has: async (id) => records.has(id),
    delete: async (id) => void records.delete(id),
  };
  const context = {
    store,
    signal: controller.signal,
    report() {},
    breathe: async () => controller.signal.throwIfAborted(),
    cached: (_, make) => make(),
    ...overrides,
  };
  return { context, records, controller };
}

const { importFiles } = dataEngine.queries;

test('a download follows a redirect', async () => {
  const { context, records } = contextWith();
  const [ref] = await importFiles(context, [at('/moved.csv')]);
  expect([ref.name, new TextDecoder().decode(records.get(ref.recordId))]).toEqual(['moved.csv', SERVED_PAIRS]);
});

test.each([
  [/404 for missing.csv/, at('/missing.csv')],
  [/web page/, at('/page.csv')],
  [/cut off/, at('/cut.csv')],
  [/limit is 500 MB/, at('/huge.csv')],
  [/not a web address/, { url: 'pairs.csv' }],
  [/empty/, file('')],
])('a refusal (%s) stores none of the files', async (cause, origin) => {
  const { context, records } = contextWith();
  const refusal = { name: 'InputError', message: expect.stringMatching(cause) };
  await expect(importFiles(context, [at('/pairs.csv'), origin])).rejects.toMatchObject(refusal);
  expect(records.size).toBe(0);
});

test('a cancelled download stores nothing', async () => {
  const { context, records, controller } = contextWith({ report: () => setTimeout(() => controller.abort()) });
  await expect(importFiles(context, [at('/stalled.csv')])).rejects.toMatchObject({ name: 'AbortError' });
  expect(records.size).toBe(0);
});

test('a disk that fills halfway takes back what was added, and nothing else', async () => {
  const { context, records } = contextWith();
  const [kept] = await importFiles(context, [file(rows(2, 'Old'))]);
  const { put } = context.store;
  context.store.put = (label, value) => (label.name === 'last' ? Promise.reject(new Error('Full')) : put(label, value));
  const files = [file(rows(2, 'Old')), file(rows(2, 'New')), file(rows(3, 'New'), 'last')];
  await expect(importFiles(context, files)).rejects.toThrow('Full');
  expect([...records.keys()]).toEqual([kept.recordId]);
});

test('a split without a file is held out, and the test split does not depend on the dev share', async () => {
  const { context, records } = contextWith();
  const [train] = await importFiles(context, [file(rows(100, 'Row'))]);
  async function splitsWith(given) {
    const settings = dataCell.schema.parse({ source: 'files', train: { file: train }, ...given });
    return records.get((await dataEngine.run({ ...context, settings })).splits.recordId);
  }
  const usual = await splitsWith({});
  expect([usual.train.length, usual.dev.length, usual.test.length]).toEqual([70, 10, 20]);
  expect(await splitsWith({ devShare: 0 })).toMatchObject({ dev: [], test: usual.test });
});

function vectorsContext() {
  const splits = { train: [{ first: 'Rare', second: 'words' }], dev: [], test: [] };
  return contextWith({ settings: { keep: 1 }, input: async () => ({}), read: async () => splits });
}
const VECTORS = 'the 1 2\nof 3 4\nrare 5 6\n';

test('a vector file keeps its first words and those that the data needs', async () => {
  const { context, records } = vectorsContext();
  const { table, wordsInFile } = await vectorsEngine.queries.importFile(context, file(VECTORS));
  expect([wordsInFile, records.get(table.recordId).words]).toEqual([3, ['the', 'rare']]);
});

test('a vector file that is refused or cancelled stores nothing', async () => {
  const { context, records, controller } = vectorsContext();
  await expect(vectorsEngine.queries.importFile(context, at('/page.csv'))).rejects.toThrow(/web page/);
  context.report = () => controller.abort();
  await expect(vectorsEngine.queries.importFile(context, file(VECTORS))).rejects.toMatchObject({ name: 'AbortError' });
  expect(records.size).toBe(0);
});

import { InputError } from '../../base/errors';
import { hashValue } from '../../base/hash';
import type { Dataset, Pair } from '../../data/dataset';
import { hashPairs } from '../../data/hash-pairs';
import { profileSplits, scoreFrequencies } from '../../data/profile';
import { readDataset } from '../../data/read-dataset';
import { SAMPLE } from '../../data/sample';
import { holdOut, pick } from '../../data/splits';
import { countPairs } from '../../data/summary';
import type { CellEngine, RunContext } from '../context';
import type { Splits } from '../jobs/job';
import { readRecord } from '../records';
import { type DataOutput, type DataSettings, SPLIT_NAMES, type SplitName } from './data';
import { importFiles, preview, reportOf } from './data-files';

const EXAMPLES = 8;

type Datasets = { train: Dataset } & Partial<Record<SplitName, Dataset>>;

async function readDatasets(context: RunContext<'data'>): Promise<Datasets> {
  const { settings, store } = context;
  if (settings.source === 'sample') return { train: await readDataset(await context.asset(SAMPLE.file), SAMPLE.name) };
  async function read(split: SplitName): Promise<Dataset | undefined> {
    const source = settings[split];
    if (!source) return undefined;
    context.report({ message: `Reading ${source.file.name}`, fraction: null });
    await context.breathe();
    return readDataset(await readRecord(store, source.file), source.file.name, source.options);
  }
  const train = await read('train');
  if (!train) throw new InputError('Add a training file to this cell, or choose the built-in sample.');
  return { train, dev: await read('dev'), test: await read('test') };
}

/** The test split is drawn first, so that changing the dev share leaves it as it is. */
function divide(datasets: Datasets, { devShare, testShare, seed }: DataSettings): Record<SplitName, Pair[]> {
  let train = datasets.train.pairs;
  function take(share: number): Pair[] {
    if (share === 0) return [];
    const split = holdOut(train, share, seed);
    const taken = pick(train, split.heldOut);
    train = pick(train, split.train);
    return taken;
  }
  const test = datasets.test?.pairs ?? take(testShare);
  const dev = datasets.dev?.pairs ?? take(devShare / (datasets.test ? 1 : 1 - testShare));
  return { train, dev, test };
}

async function run(context: RunContext<'data'>): Promise<DataOutput> {
  const { settings, store } = context;
  const datasets = await readDatasets(context);
  const pairs = divide(datasets, settings);
  context.report({ message: 'Comparing the splits', fraction: null });
  const profile = await profileSplits(
    SPLIT_NAMES.map((name) => [name, pairs[name]]),
    context.breathe,
  );

  const modelWritten = settings.source === 'sample';
  const terms = modelWritten
    ? [SAMPLE.terms]
    : [...new Set(SPLIT_NAMES.flatMap((name) => settings[name]?.terms ?? []))];
  // Named by content, so that reading the same pairs in another way finds the runs that were trained on them.
  const id = `splits/${hashValue([modelWritten, ...SPLIT_NAMES.map((name) => hashPairs(pairs[name]))])}`;
  await context.breathe();
  const splits = await store.put<Splits>({ id, kind: 'result', name: datasets.train.name }, { ...pairs, modelWritten });

  const partOf = (name: SplitName): DataOutput['parts'][SplitName] => {
    const dataset = datasets[name];
    return { counts: countPairs(pairs[name]), file: dataset ? reportOf(dataset) : null };
  };
  return {
    ...profile,
    splits,
    parts: { train: partOf('train'), dev: partOf('dev'), test: partOf('test') },
    scores: scoreFrequencies(pairs.train),
    examples: pairs.train.slice(0, EXAMPLES),
    terms,
  };
}

export const dataEngine = { run, queries: { importFiles, preview } } satisfies CellEngine<'data'>;

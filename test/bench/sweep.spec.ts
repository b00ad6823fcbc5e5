// npm run build && npx playwright test -c test/bench sweep
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect, type Locator, test } from '@playwright/test';
import { openCells, upload } from '../e2e/support/analysis';
import { cellNamed, openApp, runCell, startCell } from '../e2e/support/app';
import { findChromium } from '../e2e/support/chromium';
import { lacksSharedData, sharedData } from '../shared-data';

const [TRAIN, DEV] = ['train.tsv', 'dev.tsv'].map((name) => sharedData(`mrpc-glue/${name}`));
const EPOCHS = 10;

test.skip(lacksSharedData);
test.setTimeout(600_000);

async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'paraphrase-lab-bench-'));
  return work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

/** A Train cell on MRPC, ready to run, in a new profile on the disk, so that checkpoints cost what they really do. */
function withTrainCell<T>(workers: number, settings: object, work: (cell: Locator) => Promise<T>): Promise<T> {
  return inScratchFolder(async (profile) => {
    const context = await chromium.launchPersistentContext(profile, { executablePath: findChromium() });
    await context.addInitScript((value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }), workers);
    const page = await context.newPage();
    await openApp(page);
    await openCells(page, [
      ['data', 'Data', { source: 'files', testShare: 0 }],
      ['train', 'Train', settings, { data: ['Data'] }],
    ]);
    await upload(page, 'Data', 'Training file', 'train.tsv', readFileSync(TRAIN));
    await upload(page, 'Data', 'Dev file', 'dev.tsv', readFileSync(DEV));
    await runCell(cellNamed(page, 'Data'));
    await page.waitForLoadState('networkidle');
    return work(cellNamed(page, 'Train')).finally(() => context.close());
  });
}

/** Runs in the page. Gives the seconds from when the cell first matches one pattern to when it matches the other. */
function secondsBetween(cell: HTMLElement, patterns: string[]): Promise<number> {
  const times: number[] = [];
  return new Promise((resolve) => {
    const look = () => {
      const state = `${cell.dataset.status} ${cell.textContent}`;
      if (times.length < 2 && new RegExp(patterns[times.length]).test(state)) times.push(performance.now());
      if (times.length === 2) resolve((times[1] - times[0]) / 1000);
    };
    new MutationObserver(look).observe(cell, { subtree: true, characterData: true, attributeFilter: ['data-status'] });
  });
}

function timeInApp(workers: number, settings: object, patterns: string[]): Promise<number> {
  return withTrainCell(workers, settings, async (cell) => {
    const [seconds] = await Promise.all([cell.evaluate(secondsBetween, patterns, { timeout: 0 }), startCell(cell)]);
    return seconds;
  });
}

function timeOnCommandLine(): Promise<number> {
  return inScratchFolder(async (folder) => {
    const options = [
      '--train',
      TRAIN,
      '--dev',
      DEV,
      '--epochs',
      `${EPOCHS}`,
      '--backend',
      'cpu',
      '--out',
      join(folder, 'out'),
    ];
    const child = spawn(process.execPath, ['dist/node/cli.js', 'train', '--model', 'bi-cnn-mi', ...options]);
    const ends: number[] = [];
    child.stderr.on('data', (text) =>
      ends.push(...Array.from(`${text}`.matchAll(/train epoch/g), () => performance.now())),
    );
    expect(await new Promise((resolve) => child.on('close', resolve))).toBe(0);
    return (ends[EPOCHS - 2] - ends[0]) / 1000;
  });
}

test('a sweep on two workers against one', async () => {
  const sweep = { variants: [{ model: 'bi-cnn-mi' }], seeds: [1, 2, 3, 4] };
  const one = await timeInApp(1, sweep, ['^running', '^fresh']);
  const two = await timeInApp(2, sweep, ['^running', '^fresh']);
  console.log(`Bi-CNN-MI on MRPC, 4 seeds, CPU back end, ${availableParallelism()} cores, from Run to the result`);
  console.log(`one worker ${one.toFixed(1)} s, two workers ${two.toFixed(1)} s: ${(one / two).toFixed(2)}×`);
});

test('the app against the command line', async () => {
  const run = { variants: [{ model: 'bi-cnn-mi', settings: { epochs: EPOCHS } }] };
  const app = await timeInApp(1, run, [`Epoch 2 of ${EPOCHS}`, `Epoch ${EPOCHS} of ${EPOCHS}`]);
  const commandLine = await timeOnCommandLine();
  console.log(
    `Bi-CNN-MI on MRPC, epochs 2 to ${EPOCHS - 1}, CPU back end, with dev scores, checkpoints and live curves`,
  );
  const share = ((100 * commandLine) / app).toFixed(0);
  console.log(
    `command line ${commandLine.toFixed(1)} s, app ${app.toFixed(1)} s: ${share}% of the command line's speed`,
  );
});

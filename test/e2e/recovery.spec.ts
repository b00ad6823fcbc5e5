import type { Browser, BrowserContext, Page } from '@playwright/test';
import { createRandom } from '../../src/base/random';
import { openNotebook } from './support/analysis';
import { cellNamed, expectSaved, expectStatus, openApp, runAll, runCell, startCell } from './support/app';
import { smallDisk } from './support/disk';
import { expect, test } from './support/fixtures';
import { FEW_PAIRS, uploadTrainingFile } from './support/pairs';
import { doChore, storedModels, storedRecords, trainingNotebook } from './support/stored';

const SMALL_DATA = { devShare: 0.05, testShare: 0.45 };
const biCnnMi = (epochs: number) => [{ model: 'bi-cnn-mi', settings: { epochs } }];
const LONG_RUN = trainingNotebook({ variants: biCnnMi(50) }, SMALL_DATA);

const trainCell = (page: Page) => cellNamed(page, 'Train');
const press = (page: Page, name: string) => trainCell(page).getByRole('button', { name, exact: true }).click();

async function newTab(context: BrowserContext): Promise<Page> {
  const page = await context.newPage();
  await openApp(page);
  return page;
}

/** The models that the notebook gives when nothing disturbs it, in a browser profile of its own. */
async function undisturbed(browser: Browser, notebook: object) {
  const context = await browser.newContext();
  const page = await newTab(context);
  await openNotebook(page, notebook);
  await runAll(page);
  const models = await storedModels(page);
  await context.close();
  return models;
}

async function checkpointEpoch(page: Page): Promise<number> {
  return (await storedRecords(page, ['checkpoint']))[0]?.epoch ?? 0;
}

/** Waits for a later checkpoint. A run that had started again, and not resumed, would save an earlier one first. */
async function nextCheckpoint(page: Page): Promise<void> {
  const before = await checkpointEpoch(page);
  let epoch = before;
  await expect
    .poll(async () => (epoch = await checkpointEpoch(page)), { intervals: [40], timeout: 120_000 })
    .not.toBe(before);
  expect(epoch).toBeGreaterThan(before);
}

test('a run that is paused, reloaded, closed, crashed and starved of space ends with the same bytes', async ({
  browser,
  context,
  baseURL,
}) => {
  const disk = await smallDisk(context, baseURL);
  let page = await newTab(context);
  await openNotebook(page, LONG_RUN);
  await startCell(trainCell(page));
  await nextCheckpoint(page);

  await test.step('pause', async () => {
    await press(page, 'Pause');
    await expectStatus(trainCell(page), 'paused');
    await press(page, 'Resume');
    await nextCheckpoint(page);
  });

  await test.step('reload', async () => {
    await page.reload();
    await expect(trainCell(page).getByText(/Interrupted/)).toBeVisible();
    await press(page, 'Resume');
    await nextCheckpoint(page);
  });

  await test.step('a second tab sees the run as live, and takes over when the first closes', async () => {
    await press(page, 'Pause');
    const second = await newTab(context);
    await expectStatus(trainCell(second), 'paused');
    await press(page, 'Resume');
    await expectStatus(trainCell(second), 'elsewhere');
    await page.close();
    page = second;
    await expect(trainCell(page).getByText(/Interrupted/)).toBeVisible();
    await press(page, 'Resume');
    await nextCheckpoint(page);
  });

  await test.step('a worker that dies without a word', async () => {
    for (const worker of page.workers()) worker.evaluate(() => self.close()).catch(() => {});
    await expect(page.getByText(/The worker stopped unexpectedly.*goes on from its last checkpoint/)).toBeVisible();
    await nextCheckpoint(page);
  });

  await test.step('a full disk', async () => {
    await disk.fill();
    await expect(trainCell(page).getByText(/storage is full/)).toBeVisible({ timeout: 120_000 });
    expect(await checkpointEpoch(page)).toBeGreaterThan(1);
    await disk.clear();
    const epoch = await checkpointEpoch(page);
    await doChore(page, 'Free space');
    await expect(page.getByText(/^Freed/)).toBeVisible();
    await page.keyboard.press('Escape');
    expect(await checkpointEpoch(page)).toBe(epoch);
    await press(page, 'Try again');
  });

  const expected = await undisturbed(browser, LONG_RUN);
  await expectStatus(trainCell(page), 'fresh');
  expect(Object.keys(expected)).toHaveLength(1);
  expect(await storedModels(page)).toEqual(expected);
  expect(await storedRecords(page, ['checkpoint'])).toEqual([]);
});

test('a page closed at twenty random moments of training and saving always opens whole', async ({
  browser,
  context,
}) => {
  const sweep = (count: number) =>
    trainingNotebook(
      { variants: biCnnMi(3), seeds: Array.from({ length: count }, (_, index) => index + 1) },
      SMALL_DATA,
    );
  const random = createRandom(1, 'closing');
  let page = await newTab(context);
  await openNotebook(page, sweep(50));
  let titles = ['Trial'];

  for (let round = 0; round < 20; round++) {
    await page.getByRole('button', { name: 'Run all' }).click();
    await expectStatus(trainCell(page), 'running');
    await trainCell(page).getByText('Examples a second').waitFor();
    await page.waitForTimeout(random() * 800);
    await page.getByLabel('Notebook title').fill(`Round ${round}`);
    await page.keyboard.press('Enter');
    const waitsForSave = random() < 0.3;
    if (waitsForSave) await expectSaved(page);
    titles = [...(waitsForSave ? [] : titles), `Round ${round}`];
    await page.close();

    page = await newTab(context);
    const title = await page.getByLabel('Notebook title').inputValue();
    expect(titles).toContain(title);
    titles = [title];
    await expectStatus(cellNamed(page, 'Data'), 'fresh');
    await expectStatus(trainCell(page), 'paused');
    expect((await storedRecords(page)).filter(({ whole }) => !whole)).toEqual([]);
  }

  await press(page, 'Resume');
  const expected = await undisturbed(browser, sweep(4));
  await expect.poll(() => storedModels(page), { timeout: 120_000 }).toMatchObject(expected);
  await press(page, 'Stop');
  await expectStatus(trainCell(page), 'partial');
  await expect(trainCell(page).getByText(/only the runs that finished/)).toBeVisible();
});

/** Runs in a worker. The device goes at its first use after a checkpoint has been written. */
function loseDeviceAfterCheckpoint(): void {
  const { put } = IDBObjectStore.prototype;
  const { createCommandEncoder } = GPUDevice.prototype;
  let hasCheckpoint = false;
  IDBObjectStore.prototype.put = function (...args) {
    hasCheckpoint ||= args[0].kind === 'checkpoint';
    return put.apply(this, args);
  };
  GPUDevice.prototype.createCommandEncoder = function (...args) {
    if (hasCheckpoint) this.destroy();
    return createCommandEncoder.apply(this, args);
  };
}

test('a run goes on after its graphics device is lost, to the same bytes @webgpu', async ({ browser, context }) => {
  async function ready(profile: BrowserContext): Promise<Page> {
    const page = await newTab(profile);
    await page.evaluate(() => localStorage.setItem('paraphrase-lab/backend', 'webgpu'));
    await page.reload();
    await openNotebook(page, trainingNotebook({ variants: biCnnMi(2) }, { source: 'files' }));
    await uploadTrainingFile(page, 'pairs.tsv', FEW_PAIRS);
    await expect(page.getByRole('button', { name: 'Remove pairs.tsv' })).toBeVisible({ timeout: 120_000 });
    await runCell(cellNamed(page, 'Data'));
    return page;
  }

  const calm = await ready(await browser.newContext());
  await runCell(trainCell(calm));
  const expected = await storedModels(calm);
  await calm.context().close();

  const page = await ready(context);
  await Promise.all(page.workers().map((worker) => worker.evaluate(loseDeviceAfterCheckpoint)));
  await runCell(trainCell(page));
  await expect(page.getByText(/graphics device was lost.*goes on from its last checkpoint/)).toBeVisible();
  expect(Object.keys(expected)).toHaveLength(1);
  expect(await storedModels(page)).toEqual(expected);
});

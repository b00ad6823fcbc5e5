import { preview } from 'vite';
import { addCell, cellsOfType, chooseFromMenu, expectStatus, openApp, runAll, runCell } from './support/app';
import { expectAccessible } from './support/axe';
import { measureFirstScreen } from './support/first-screen';
import { expect, test } from './support/fixtures';

async function expectHeatmapsAndRanking(page) {
  const inspect = cellsOfType(page, 'inspect').first();
  await expect(inspect).toBeInViewport();
  await expect(inspect.getByRole('application', { name: /Interaction matrix/ })).toHaveCount(4);
  await expect(inspect.getByRole('application', { name: /Pooling grid/ })).toHaveCount(4);
  const countColours = (canvas) =>
    new Set(new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
  await expect.poll(() => inspect.locator('canvas').first().evaluate(countColours)).toBeGreaterThan(10);
  await expect(
    cellsOfType(page, 'rank')
      .getByRole('figure', { name: /Per-set Pearson/ })
      .first(),
  ).toBeVisible();
}

function statuses(page) {
  const cells = page.locator('section[data-cell-type]:not([data-cell-type="text"])');
  return cells.evaluateAll((all) => all.map((cell) => cell.dataset.status));
}

test('on a first visit, Run all ends in heatmaps', async ({ page }) => {
  expect((await measureFirstScreen(page)).page).toBeLessThan(300_000);
  await runAll(page);
  await expectHeatmapsAndRanking(page);

  await test.step('axe finds nothing in either theme', async () => {
    await expectAccessible(page);
    await chooseFromMenu(page, 'Theme', 'Dark');
    await expectAccessible(page);
  });

  await test.step('nothing is wider than a window of 768 px', async () => {
    await page.setViewportSize({ width: 768, height: 900 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(768);
  });

  const dependants = (await statuses(page)).length;
  const unrelated = await addCell(page, 'Data');
  await runCell(unrelated);
  const seed = cellsOfType(page, 'data').first().getByLabel('Split seed');
  const train = cellsOfType(page, 'train').first();
  const results = await train.getByRole('table').textContent();
  const seen = await page.evaluateHandle(() => {
    const states = new Set();
    new MutationObserver((changes) => {
      for (const { target } of changes) states.add(target.dataset.status);
    }).observe(document.body, { subtree: true, attributeFilter: ['data-status'] });
    return states;
  });

  await test.step('a change to the data marks exactly its dependants stale, and says why', async () => {
    await seed.fill('2');
    await expect.poll(() => statuses(page)).toEqual([...Array(dependants).fill('stale'), 'fresh']);
    await expect(cellsOfType(page, 'inspect').first()).toContainText('Split seed changed from 1 to 2 in "Sample"');
  });

  await test.step('changing it back restores the results, and nothing has run', async () => {
    await seed.fill('1');
    await expectStatus(train, 'fresh');
    expect(await statuses(page)).toEqual(Array(dependants + 1).fill('fresh'));
    await expect(train.getByRole('table')).toHaveText(results);
    expect(await seen.evaluate((states) => [...states].sort())).toEqual(['fresh', 'stale']);
  });
});

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit under a sub-path, Run all works with the server gone', async ({ page, context, watch }) => {
    const server = await preview({
      configFile: false,
      logLevel: 'error',
      base: '/some/folder/',
      build: { outDir: 'dist/app' },
      preview: { host: '127.0.0.1', port: 0 },
    });
    const [url] = server.resolvedUrls.local;
    const strays = [];
    server.httpServer.prependListener('request', (request) => {
      if (!request.url.startsWith('/some/folder/')) strays.push(request.url);
    });
    watch.allowOrigin(url);
    try {
      await openApp(page, url);
      await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    } finally {
      await server.close();
    }
    expect(strays).toEqual([]);

    await context.setOffline(true);
    await openApp(page, url);
    await runAll(page);
    await expectHeatmapsAndRanking(page);
    await cellsOfType(page, 'train').first().getByRole('figure').first().scrollIntoViewIfNeeded();
    await expect(page.locator('.js-plotly-plot').first()).toBeAttached();
  });
});

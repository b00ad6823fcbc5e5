import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import { openApp } from './app';

const BUILT_APP = new URL('../../../dist/app/', import.meta.url);

function gzippedSize(urls: string[]): number {
  const paths = new Set(urls.map((url) => new URL(url).pathname).filter((path) => path.endsWith('.js')));
  return [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(new URL(`.${path}`, BUILT_APP))).length, 0);
}

function loadedByPage(page: Page): Promise<string[]> {
  return page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.name));
}

/**
 * Makes a first visit, and gives gzipped bytes of JavaScript: what the page has loaded once every cell of the first
 * notebook has its view, and the worker, which starts beside the page and holds none of that up.
 */
export async function measureFirstScreen(page: Page): Promise<{ page: number; worker: number }> {
  const started = page.waitForEvent('worker');
  await openApp(page);
  await expect(page.locator('.cell-loading')).toHaveCount(0);
  await page.waitForLoadState('networkidle');
  const worker = (await started).url();
  const loaded = (await loadedByPage(page)).filter((url) => url !== worker);
  return { page: gzippedSize(loaded), worker: gzippedSize([worker]) };
}

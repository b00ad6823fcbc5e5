import type { BrowserContext } from '@playwright/test';

const BLANK = '<link rel="icon" href="data:,">';
const QUOTA = 64 * 2 ** 20;

/** Gives the app a small quota, which can be used up and given back. Call it before the app first opens. */
export async function smallDisk(context: BrowserContext, baseURL = '') {
  const page = await context.newPage();
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: BLANK }));
  await page.goto('./blank');
  const devTools = await context.newCDPSession(page);
  const setQuota = (quotaSize: number) =>
    devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize });
  await setQuota(QUOTA);

  /** Chromium remembers how much room it last saw, and looks again only when a write needs more than that. */
  function overflow(size: number) {
    return new Promise((resolve) => {
      const opening = indexedDB.open('ballast');
      opening.onupgradeneeded = () => opening.result.createObjectStore('ballast');
      opening.onsuccess = () => {
        const transaction = opening.result.transaction('ballast', 'readwrite');
        transaction.objectStore('ballast').put(new Blob([new Uint8Array(size)]), 0);
        transaction.onabort = () => resolve(null);
        transaction.oncomplete = () => resolve(null);
      };
    });
  }

  await page.evaluate(overflow, 1);
  return {
    async fill() {
      await setQuota(1);
      await page.evaluate(overflow, QUOTA + 1);
    },
    clear: () => setQuota(QUOTA),
  };
}

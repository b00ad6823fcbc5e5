import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A path under `../shared/data`, whose corpora may not be shipped with the project. */
export const sharedData = (path = '') => fileURLToPath(new URL(`../../shared/data/${path}`, import.meta.url));

/** For `skipIf`. Under `.ci/run` the corpora are required, so that their tests cannot pass by being skipped. */
export const lacksSharedData = !existsSync(sharedData());

if (lacksSharedData) {
  if (process.env.REQUIRE_SHARED_DATA) throw new Error('../shared/data is missing, and this run requires it.');
  console.warn('../shared/data is absent: skipping the tests that read real corpora.');
}

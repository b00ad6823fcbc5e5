import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config';

/** Timings in the built app: `npx playwright test -c test/bench NAME`. They print figures and assert no time. */
export default defineConfig({
  ...tests,
  testDir: '.',
  workers: 1,
  outputDir: '../../.cache/playwright',
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: '../..' })),
});

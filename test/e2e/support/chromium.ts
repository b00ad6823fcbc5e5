import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The headless shell comes first: it has no toolbar to load for every test. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/** Painting through an emulated GPU takes a core from the test. */
export const CPU_FLAGS = ['--disable-gpu'];

/** With these, headless Chromium has a software adapter even where there is no GPU. */
export const WEBGPU_FLAGS = ['--enable-unsafe-webgpu'];

export function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    'The browser tests need Chromium or Chrome on the PATH. Install it (on Debian: sudo apt-get install chromium), ' +
      'or set CHROMIUM_PATH to the program.',
  );
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/** Chromium heeds only the last such list, so ours has to repeat what Playwright turns off. */
const OFF_IN_PLAYWRIGHT = `AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
  DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
  NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView
  ThirdPartyStoragePartitioning`.split(/\s+/);

/** The address bar's pop-ups are web pages, which take two seconds of CPU to load in every test's window. */
export const FLAGS = [`--disable-features=${[...OFF_IN_PLAYWRIGHT, 'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup']}`];

/** With these, headless Chromium has a software adapter even where there is no GPU. */
export const WEBGPU_FLAGS = [...FLAGS, '--enable-unsafe-webgpu'];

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

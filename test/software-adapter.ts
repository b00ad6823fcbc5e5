import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { findChromium } from './e2e/support/chromium.ts';

const DRIVER = 'vk_swiftshader_icd.json';

/**
 * The environment in which Dawn uses Chromium's software adapter, so that the WebGPU tests need no GPU.
 * Other systems than Linux always have an adapter. To test a Linux machine's own, set VK_ICD_FILENAMES.
 */
export function softwareAdapterEnvironment(): Record<string, string> {
  if (process.platform !== 'linux' || process.env.VK_ICD_FILENAMES) return {};
  // The program on the PATH may be a script that starts the real one.
  const beside = dirname(realpathSync(findChromium()));
  const folders = [beside, ...['lib/chromium', 'lib64/chromium-browser'].map((name) => join(beside, '..', name))];
  const folder = folders.find((candidate) => existsSync(join(candidate, DRIVER)));
  if (!folder) return {};
  const libraries = [folder, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  return { VK_ICD_FILENAMES: join(folder, DRIVER), LD_LIBRARY_PATH: libraries };
}

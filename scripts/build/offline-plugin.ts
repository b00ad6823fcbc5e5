import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** A service worker that keeps the whole app, with its vectors and sample, after one visit. */
export function offlinePlugin(): Plugin[] {
  return VitePWA({
    // A new version waits until the user agrees: a reload would interrupt training.
    registerType: 'prompt',
    injectRegister: false,
    manifest: {
      name: 'Paraphrase Lab',
      short_name: 'Paraphrase Lab',
      theme_color: '#2456c7',
      icons: [{ src: 'favicon.svg', sizes: 'any', type: 'image/svg+xml' }],
    },
    includeManifestIcons: false,
    workbox: {
      globPatterns: ['**/*'],
      // Every browser that runs the app takes KaTeX's fonts as WOFF2.
      globIgnores: ['**/*.{ttf,woff}', 'manifest.webmanifest'],
      maximumFileSizeToCacheInBytes: 16 * 2 ** 20,
      clientsClaim: true,
      // Other pages of the same site are not ours to answer.
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      inlineWorkboxRuntime: true,
    },
  });
}

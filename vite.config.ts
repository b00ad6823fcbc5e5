import optimizeLocales from '@react-aria/optimize-locales-plugin';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { licencesPlugin } from './scripts/build/licences-plugin.ts';
import { offlinePlugin } from './scripts/build/offline-plugin.ts';
import { securityPolicyPlugin } from './scripts/build/security-policy-plugin.ts';
import { simdPlugin } from './scripts/build/simd-plugin.ts';

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [
    simdPlugin(),
    react(),
    // The app is in English, so React Aria's other languages would only lengthen the first visit.
    optimizeLocales.vite({ locales: ['en-US'] }),
    securityPolicyPlugin(),
    offlinePlugin(),
    licencesPlugin(),
  ],
  worker: { format: 'es', plugins: () => [simdPlugin()] },
  build: { outDir: 'dist/app', target: 'es2023', assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
});

import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';
import { offlinePlugin } from './scripts/build/offline-plugin.ts';
import { securityPolicyPlugin } from './scripts/build/security-policy-plugin.ts';
import { simdPlugin } from './scripts/build/simd-plugin.ts';

const app: UserConfig = {
  base: './',
  cacheDir: '.cache/vite',
  plugins: [simdPlugin(), react(), securityPolicyPlugin(), offlinePlugin()],
  worker: { format: 'es', plugins: () => [simdPlugin()] },
  build: { outDir: 'dist/app', target: 'es2023', assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
};

const node: UserConfig = {
  plugins: [simdPlugin()],
  publicDir: false,
  ssr: { noExternal: true, external: ['webgpu'] },
  build: {
    outDir: 'dist/node',
    target: 'node20',
    rolldownOptions: { input: { cli: 'src/cli/main.ts', index: 'src/index.ts' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? node : app));

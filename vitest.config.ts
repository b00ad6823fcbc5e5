import { defineConfig } from 'vitest/config';
import { simdPlugin } from './scripts/build/simd-plugin.ts';

export default defineConfig({
  cacheDir: '.cache/vitest',
  plugins: [simdPlugin()],
  test: { include: ['test/{unit,parity,cli}/**/*.test.{ts,tsx}'], testTimeout: 120_000, hookTimeout: 120_000 },
});

import { defineConfig } from 'vitest/config';
import { simdPlugin } from './scripts/build/simd-plugin.ts';
import { softwareAdapterEnvironment } from './test/software-adapter.ts';

// Not `test.env`: the dynamic linker reads its path once, as each test process starts.
Object.assign(process.env, softwareAdapterEnvironment());

export default defineConfig({
  cacheDir: '.cache/vitest',
  plugins: [simdPlugin()],
  test: {
    include: ['test/{unit,parity,cli}/**/*.test.{ts,tsx}'],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

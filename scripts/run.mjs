// Bundles a TypeScript script as the command line is bundled (with its WGSL and SIMD kernels), then runs it:
//   npm run script -- scripts/NAME.ts [ARGUMENTS]
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

const [script] = process.argv.splice(2, 1);
const outDir = resolve('.cache', `script-${process.pid}`);
process.on('exit', () => rmSync(outDir, { recursive: true, force: true }));
// One file, since a lazy chunk that imports from a script which is still awaiting it would never load.
await build({
  configFile: 'vite.node.config.ts',
  mode: 'script',
  logLevel: 'error',
  build: {
    ssr: true,
    outDir,
    rolldownOptions: { input: { script }, output: { entryFileNames: '[name].js', codeSplitting: false } },
  },
});
await import(pathToFileURL(resolve(outDir, 'script.js')).href);

// The peak memory of reading a 1 GB vector file with default settings, each file in a process of its own:
//   npm run script -- test/bench/vector-memory.ts
import { execFileSync } from 'node:child_process';
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { createGzip } from 'node:zlib';
import { createRandom, normal } from '../../src/base/random';
import { readVectors } from '../../src/data/vectors/read-vectors';

const FILE_BYTES = 1e9;
const LIMIT_MB = 500;
const CASES = [
  { name: 'text-300.vec', dimensions: 300, binary: false, gzip: false },
  { name: 'text-50.vec', dimensions: 50, binary: false, gzip: false },
  { name: 'binary-300.bin', dimensions: 300, binary: true, gzip: false },
  { name: 'binary-300.bin.gz', dimensions: 300, binary: true, gzip: true },
];

function* contents({ dimensions, binary }) {
  const random = createRandom(1, 'vector-memory');
  const vectors = Array.from({ length: 1000 }, () => {
    const values = Array.from({ length: dimensions }, () => 0.4 * normal(random));
    return Buffer.from(binary ? Float32Array.from(values).buffer : values.map((value) => value.toFixed(5)).join(' '));
  });
  const batchOf = (batch) =>
    Buffer.concat(vectors.flatMap((vector, row) => [Buffer.from(`\nword-${batch}-${row} `), vector]));
  const batches = Math.ceil(FILE_BYTES / batchOf(0).length);
  yield `${batches * vectors.length} ${dimensions}`;
  for (let batch = 0; batch < batches; batch++) yield batchOf(batch);
}

async function measure(path) {
  const needed = Array.from({ length: 20_000 }, (_, index) => `word-${200 + (index % 100)}-${Math.floor(index / 100)}`);
  const { table, distinctWords } = await readVectors(createReadStream(path), path, { needed });
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  return {
    fileMB: Math.round(statSync(path).size / 1e6),
    words: distinctWords,
    kept: table.words.length,
    peakMB: Math.round((maxRSS * 1024) / 1e6),
    cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e5) / 10,
  };
}

async function measureAll() {
  const folder = mkdtempSync(join(tmpdir(), 'vector-memory-'));
  const results = {};
  try {
    for (const file of CASES) {
      const path = join(folder, file.name);
      // Level 0 keeps the packed file at 1 GB too, and is quick to write.
      await pipeline([contents(file), ...(file.gzip ? [createGzip({ level: 0 })] : []), createWriteStream(path)]);
      results[file.name] = JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), path]));
      rmSync(path);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.table(results);
  if (Object.values(results).some(({ peakMB }) => peakMB >= LIMIT_MB)) throw new Error(`Over ${LIMIT_MB} MB.`);
}

const [path] = process.argv.slice(2);
if (path) console.log(JSON.stringify(await measure(path)));
else await measureAll();

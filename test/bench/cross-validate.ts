// How much faster folds run on two threads than on one. Build first, then:
//   npm run script -- test/bench/cross-validate.ts FILE
import { execFileSync } from 'node:child_process';

const ROUNDS = 2;
const [file] = process.argv.slice(2);
if (!file) throw new Error('Name a file of labelled pairs, such as MSRP.');

function secondsOn(threads: number): number {
  const options = `--model bi-cnn-mi --epochs 3 --folds 4 --backend cpu --threads ${threads}`.split(' ');
  const start = performance.now();
  execFileSync(process.execPath, ['dist/node/cli.js', 'cross-validate', '--train', file, ...options], {
    stdio: 'pipe',
  });
  return (performance.now() - start) / 1000;
}

const rounds = Array.from({ length: ROUNDS }, () => [secondsOn(1), secondsOn(2)]);
const [one, two] = [0, 1].map((column) => Math.min(...rounds.map((round) => round[column])));
console.log(`One thread: ${one.toFixed(1)} s. Two: ${two.toFixed(1)} s. Ratio: ${(one / two).toFixed(2)}.`);

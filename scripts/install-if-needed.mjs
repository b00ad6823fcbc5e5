// Lets `npm start` and `npm test` work in a fresh clone, and after a pull that changed the dependencies.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { devDependencies, engines } = readJson('package.json');
const { packages } = readJson('package-lock.json');

const neededNode = engines.node.replace('>=', '');
if (process.versions.node.localeCompare(neededNode, 'en', { numeric: true }) < 0) {
  console.error(`Building Paraphrase Lab needs Node ${neededNode} or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  return (
    existsSync(`${folder}/package.json`) && readJson(`${folder}/package.json`).version === packages[folder]?.version
  );
}

if (!Object.keys(devDependencies).every(isInstalled)) {
  console.log('Installing the dependencies. This happens once.');
  // The flags overrule what an outer npm passes down, and keep `prepare` from calling this script again.
  const command =
    'npm install --include=dev --global=false --dry-run=false --ignore-scripts --no-save --no-audit --no-fund';
  process.exit(spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1);
}

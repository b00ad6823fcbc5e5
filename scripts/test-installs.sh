#!/usr/bin/env bash
# Installs the last commit outside the checkout, from `npm pack` and from a git URL, and uses each install as a user
# would. It needs the npm registry, and takes a few minutes.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

git clone --quiet "$checkout" "$scratch/clone"
tarball=$(cd "$scratch/clone" && npm pack --silent --pack-destination "$scratch" | tail -n 1)

check_command() {
  local command=$1
  cp "$checkout/test/fixtures/bundles/pairs.tsv" .
  "$command" train --model bi-cnn-mi --train pairs.tsv --epochs 1 --out model
  "$command" evaluate model pairs.tsv
  "$command" cross-validate --model lexical --train pairs.tsv --folds 2 --threads 2

  "$command" serve --port 0 --no-open >server.log &
  server=$!
  until grep -q http server.log; do kill -0 "$server" && sleep 0.2; done
  node --input-type=module - "$(grep -o 'http://[^ ]*' server.log)" <<'JS'
import assert from 'node:assert';
const [url] = process.argv.slice(2);
const [, script] = (await (await fetch(url)).text()).match(/<script[^>]+src="([^"]+)"/);
for (const path of [script, 'licences.txt']) assert((await fetch(new URL(path, url))).ok, path);
JS
  kill "$server"
  server=
}

check_library() {
  cat >use.mts <<'TS'
import { explain, load, type Prediction, predict, read } from 'paraphrase-lab';
const { pairs } = await read('pairs.tsv');
const model = await load('model');
const predictions: Prediction[] = await predict(model, pairs);
const { logit } = await explain(model, pairs[0]);
if (!(Math.abs(logit - predictions[0].logit) < 1e-4)) throw new Error('predict and explain disagree');
// @ts-expect-error The types are real, not `any`.
export const wrong: string = logit;
TS
  "$scratch/clone/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.mts
  node use.mjs
}

for source in "$scratch/$tarball" "git+file://$scratch/clone"; do
  echo "== Installing $source"
  cd "$(mktemp -d "$scratch/user-XXXX")"
  npm init --yes >/dev/null
  npm install --no-audit --no-fund "$source"
  check_command node_modules/.bin/paraphrase-lab
  check_library
done
echo "Both installs work."

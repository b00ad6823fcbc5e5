// `npm install --global GIT_URL` builds in a temporary clone, and by mistake links that clone into the global folder.
// It then unpacks through the link and deletes the clone, which leaves nothing. This puts a real folder back.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

const { npm_config_global, npm_config_global_prefix = '', npm_package_name = '', _PACOTE_NO_PREPARE_ } = process.env;
const here = realpathSync('.');
// `prepare` runs twice in the clone. The first time, the inner npm that set this variable still needs its link.
const isAboutToUnpack = npm_config_global === 'true' && basename(here).startsWith('git-clone') && !_PACOTE_NO_PREPARE_;
const link = join(
  npm_config_global_prefix,
  process.platform === 'win32' ? '' : 'lib',
  'node_modules',
  npm_package_name,
);

if (isAboutToUnpack && existsSync(link) && lstatSync(link).isSymbolicLink() && realpathSync(link) === here) {
  rmSync(link);
  mkdirSync(link);
}

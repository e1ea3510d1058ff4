import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  findOrInstallCurrentNode,
  findOrInstallGitea,
  findOrInstallPostgres,
  findOrInstallSeaweedFs,
  findOrInstallTerraform,
} from './lib/programs.mjs';
import { npm, ROOT, run } from './lib/run.mjs';
import { buildIfNeeded, installIfNeeded } from './lib/set-up.mjs';

const SERVERS = join(ROOT, 'integration/servers');

/** @returns {void} */
function installAzuriteIfNeeded() {
  const wanted = JSON.parse(readFileSync(join(SERVERS, 'package.json'), 'utf8')).dependencies.azurite;
  const manifest = join(SERVERS, 'node_modules/azurite/package.json');
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === wanted) return;
  npm('ci', '--prefix', 'integration/servers', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel', 'error');
}

installIfNeeded();
buildIfNeeded();
const env = {
  ...process.env,
  WEED_PATH: findOrInstallSeaweedFs(),
  GITEA_PATH: findOrInstallGitea(),
  TERRAFORM_PREFIX: findOrInstallTerraform(),
  POSTGRES_BIN: findOrInstallPostgres(),
  CURRENT_NODE: findOrInstallCurrentNode(),
};
installAzuriteIfNeeded();

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'integration/vitest.config.ts'];
run(process.execPath, [...vitest, ...process.argv.slice(2)], { env });

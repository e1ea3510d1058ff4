import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { npm, ROOT, run } from './lib/run.mjs';
import { buildIfNeeded, installIfNeeded } from './lib/set-up.mjs';

const SEAWEEDFS_VERSION = '4.18';
const TERRAFORM_VERSION = '1.15.5';
const AZURERM_VERSION = '4.74.0';
const SERVERS = join(ROOT, 'integration/servers');

/**
 * Installs packages from conda-forge into the user's cache, unless they are there.
 * @param {string} folder Names the versions, so that a change of version installs afresh.
 * @param {string[]} packages
 * @param {string} program A file that the installation leaves in the prefix.
 * @param {string} override What to set in order to do without micromamba.
 * @returns {string} The prefix.
 */
function findOrInstall(folder, packages, program, override) {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'driftline', folder);
  if (existsSync(join(prefix, program))) return prefix;

  if (spawnSync('micromamba', ['--version']).error) {
    console.error(
      `The integration tests install ${packages.join(' and ')} with micromamba, which is not on PATH. Install micromamba, or set ${override}.`,
    );
    process.exit(1);
  }
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, ...packages]);
  return prefix;
}

/** @returns {string} The path of the `weed` program. */
function findOrInstallSeaweedFs() {
  if (process.env.WEED_PATH) return process.env.WEED_PATH;
  const packages = [`seaweedfs=${SEAWEEDFS_VERSION}`];
  return join(
    findOrInstall(`seaweedfs-${SEAWEEDFS_VERSION}`, packages, 'bin/weed', 'WEED_PATH to a weed program'),
    'bin/weed',
  );
}

/** @returns {string} A folder with `bin/terraform`, and azurerm in a provider mirror under `plugins`. */
function findOrInstallTerraform() {
  if (process.env.TERRAFORM_PREFIX) return process.env.TERRAFORM_PREFIX;
  return findOrInstall(
    `terraform-${TERRAFORM_VERSION}-azurerm-${AZURERM_VERSION}`,
    [`terraform=${TERRAFORM_VERSION}`, `terraform-provider-azurerm=${AZURERM_VERSION}`],
    'bin/terraform',
    'TERRAFORM_PREFIX to a folder with bin/terraform and a provider mirror in plugins',
  );
}

/** @returns {void} */
function installAzuriteIfNeeded() {
  const wanted = JSON.parse(readFileSync(join(SERVERS, 'package.json'), 'utf8')).dependencies.azurite;
  const manifest = join(SERVERS, 'node_modules/azurite/package.json');
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === wanted) return;
  npm('ci', '--prefix', 'integration/servers', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel', 'error');
}

installIfNeeded();
buildIfNeeded();
const env = { ...process.env, WEED_PATH: findOrInstallSeaweedFs(), TERRAFORM_PREFIX: findOrInstallTerraform() };
installAzuriteIfNeeded();

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'integration/vitest.config.ts'];
run(process.execPath, [...vitest, ...process.argv.slice(2)], { env });

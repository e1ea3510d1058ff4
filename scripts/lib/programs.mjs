// The programs that the integration tests and the benchmark need: each is found, or installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from './run.mjs';

const SEAWEEDFS_VERSION = '4.18';
const TERRAFORM_VERSION = '1.15.5';
const AZURERM_VERSION = '4.74.0';
const GITEA_VERSION = '1.25.5';
const NODE_VERSION = '26';
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** @returns {string} The path of the `weed` program. */
export function findOrInstallSeaweedFs() {
  return process.env.WEED_PATH || condaProgram('seaweedfs', SEAWEEDFS_VERSION, 'weed', 'WEED_PATH');
}

/** @returns {string} The path of the `gitea` program. */
export function findOrInstallGitea() {
  return process.env.GITEA_PATH || condaProgram('gitea', GITEA_VERSION, 'gitea', 'GITEA_PATH');
}

/** @returns {string} The path of a `node` that is newer than the oldest supported one. */
export function findOrInstallCurrentNode() {
  return process.env.CURRENT_NODE || condaProgram('nodejs', NODE_VERSION, 'node', 'CURRENT_NODE');
}

/** @returns {string} A folder with `bin/terraform`, and azurerm in a provider mirror under `plugins`. */
export function findOrInstallTerraform() {
  if (process.env.TERRAFORM_PREFIX) return process.env.TERRAFORM_PREFIX;
  return condaPrefix(
    `terraform-${TERRAFORM_VERSION}-azurerm-${AZURERM_VERSION}`,
    [`terraform=${TERRAFORM_VERSION}`, `terraform-provider-azurerm=${AZURERM_VERSION}`],
    'bin/terraform',
    'TERRAFORM_PREFIX to a folder with bin/terraform and a provider mirror in plugins',
  );
}

/** @returns {string} The folder with `initdb` and `pg_ctl`. */
export function findOrInstallPostgres() {
  if (process.env.POSTGRES_BIN) return process.env.POSTGRES_BIN;
  /** @returns {string | undefined} */
  const newest = () =>
    (existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [])
      .sort((a, b) => Number(b) - Number(a))
      .map((version) => join(DEBIAN_POSTGRES, version, 'bin'))
      .find((folder) => existsSync(join(folder, 'initdb')));
  if (!newest() && canUseApt()) aptInstall('postgresql');
  return newest() ?? giveUp("Install Debian's postgresql package, or set POSTGRES_BIN to the folder with initdb.");
}

/** @returns {boolean} */
export function canUseApt() {
  return process.getuid?.() === 0 && !spawnSync('apt-get', ['--version']).error;
}

/**
 * @param {...string} packages
 * @returns {void}
 */
export function aptInstall(...packages) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], { env });
}

/**
 * @param {string} name The package's.
 * @param {string} version
 * @param {string} program
 * @param {string} variable What names the program, in order to do without micromamba.
 * @returns {string} The program's path.
 */
function condaProgram(name, version, program, variable) {
  const path = `bin/${program}`;
  return join(
    condaPrefix(`${name}-${version}`, [`${name}=${version}`], path, `${variable} to a ${program} program`),
    path,
  );
}

/**
 * Installs packages from conda-forge into the user's cache, unless they are there.
 * @param {string} folder Names the versions, so that a change of version installs afresh.
 * @param {string[]} packages
 * @param {string} program A file that the installation leaves in the prefix.
 * @param {string} override What to set in order to do without micromamba.
 * @returns {string} The prefix.
 */
function condaPrefix(folder, packages, program, override) {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'driftline', folder);
  if (existsSync(join(prefix, program))) return prefix;
  if (spawnSync('micromamba', ['--version']).error)
    giveUp(
      `Installing ${packages.join(' and ')} takes micromamba, which is not on PATH. Install it, or set ${override}.`,
    );
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, ...packages]);
  return prefix;
}

/**
 * @param {string} message
 * @returns {never}
 */
function giveUp(message) {
  console.error(message);
  process.exit(1);
}

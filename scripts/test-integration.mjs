import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { npm, ROOT, run } from './lib/run.mjs';
import { installIfNeeded } from './lib/set-up.mjs';

const SEAWEEDFS_VERSION = '4.18';
const SERVERS = join(ROOT, 'integration/servers');

/** @returns {string} The path of the `weed` program. */
function findOrInstallSeaweedFs() {
  if (process.env.WEED_PATH) return process.env.WEED_PATH;
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const prefix = join(cache, 'driftline', `seaweedfs-${SEAWEEDFS_VERSION}`);
  const weed = join(prefix, 'bin/weed');
  if (existsSync(weed)) return weed;

  if (spawnSync('micromamba', ['--version']).error) {
    console.error(
      'The integration tests install SeaweedFS with micromamba, which is not on PATH. Install micromamba, or set WEED_PATH to a weed program.',
    );
    process.exit(1);
  }
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `seaweedfs=${SEAWEEDFS_VERSION}`]);
  return weed;
}

/** @returns {void} */
function installAzuriteIfNeeded() {
  const wanted = JSON.parse(readFileSync(join(SERVERS, 'package.json'), 'utf8')).dependencies.azurite;
  const manifest = join(SERVERS, 'node_modules/azurite/package.json');
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === wanted) return;
  npm('ci', '--prefix', 'integration/servers', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel', 'error');
}

installIfNeeded();
const env = { ...process.env, WEED_PATH: findOrInstallSeaweedFs() };
installAzuriteIfNeeded();

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'integration/vitest.config.ts'];
run(process.execPath, [...vitest, ...process.argv.slice(2)], { env });

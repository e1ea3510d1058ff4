// These run on a fresh clone, so they use nothing but Node.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT } from './run.mjs';

const BUILD_INPUTS = [
  'src',
  'mocks',
  'public',
  'index.html',
  'package-lock.json',
  'vite.config.ts',
  'vite.cli.config.ts',
  'vite.demo.config.ts',
];

/** @returns {void} */
export function installIfNeeded() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Driftline needs Node 20.19 or later, and this is ${process.version}.`);
    process.exit(1);
  }
  const installed = packagesIn('node_modules/.package-lock.json');
  const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  if (!isCurrent) npm('ci', '--include=dev');
}

/** @returns {void} */
export function buildIfNeeded() {
  if (isOutdated('dist/cli/main.js', 'dist/app/index.html')) npm('run', 'build', '--silent');
}

/** @returns {void} */
export function buildDemoIfNeeded() {
  if (isOutdated('dist-demo/index.html')) npm('run', 'build:demo', '--silent');
}

/**
 * @param {...string} outputs
 * @returns {boolean}
 */
function isOutdated(...outputs) {
  const builtAt = Math.min(...outputs.map(lastChange));
  return BUILD_INPUTS.some((input) => lastChange(input) > builtAt);
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/**
 * @param {string} path A file or folder in the project.
 * @returns {number} 0 when it does not exist.
 */
function lastChange(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(join(ROOT, path)) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside.map((name) => lastChange(join(path, name))));
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { aptInstall, canUseApt } from './programs.mjs';
import { npm } from './run.mjs';

// The headless shell opens a page in about half the time that the whole browser takes.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/**
 * Finds a Chromium, or installs one.
 * @returns {string | undefined} Its path, or undefined for Playwright's own download.
 */
export function findOrInstallChromium() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) {
    console.error(`CHROME_PATH names ${chosen}, which does not exist.`);
    process.exit(1);
  }
  const found = chosen || onPath(NAMES);
  if (found) return found;

  // Ubuntu's package is only a pointer to a snap, so Debian alone is asked.
  if (canUseApt() && !existsSync('/etc/lsb-release')) {
    aptInstall('chromium-headless-shell', 'fonts-liberation');
    return onPath(NAMES);
  }
  npm('exec', '--', 'playwright', 'install', 'chromium');
  return undefined;
}

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

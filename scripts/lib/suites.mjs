import { findOrInstallChromium } from './chromium.mjs';
import { run } from './run.mjs';
import { buildDemoIfNeeded, buildIfNeeded, installIfNeeded } from './set-up.mjs';

/**
 * Runs Vitest and then Playwright, each with its own arguments.
 * @param {{ vitest?: string[], playwright?: string[], sample?: number }} options
 * @returns {void}
 */
export function runSuites({ vitest = [], playwright = [], sample }) {
  installIfNeeded();
  buildIfNeeded();
  buildDemoIfNeeded();
  const env = { ...process.env, DRIFTLINE_SAMPLE: sample?.toString() };
  run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...vitest], { env });
  run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', ...playwright], {
    env: { ...env, CHROME_PATH: findOrInstallChromium() },
  });
}

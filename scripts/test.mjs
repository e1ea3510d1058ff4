import { findOrInstallChromium } from './lib/chromium.mjs';
import { run } from './lib/run.mjs';
import { buildDemoIfNeeded, buildIfNeeded, installIfNeeded } from './lib/set-up.mjs';

installIfNeeded();
buildIfNeeded();
buildDemoIfNeeded();
run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run']);

const env = { ...process.env, CHROME_PATH: findOrInstallChromium() };
run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test'], { env });

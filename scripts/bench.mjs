import { findOrInstallChromium } from './lib/chromium.mjs';
import { findOrInstallTerraform } from './lib/programs.mjs';
import { npm, run } from './lib/run.mjs';
import { buildIfNeeded, installIfNeeded } from './lib/set-up.mjs';

installIfNeeded();
buildIfNeeded();
npm('exec', '--', 'vite', 'build', '--config', 'bench/vite.config.ts', '--logLevel', 'warn');
const env = {
  ...process.env,
  CHROME_PATH: findOrInstallChromium(),
  TERRAFORM_PREFIX: process.env.DRIFTLINE_CORPUS && findOrInstallTerraform(),
};
run(process.execPath, ['--expose-gc', 'dist-bench/main.js', ...process.argv.slice(2)], { env });

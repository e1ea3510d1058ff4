// npm runs this before it packs, and when it installs from git. An install without the build tools has nothing to build.
import { createRequire } from 'node:module';
import { buildIfNeeded } from './lib/set-up.mjs';

try {
  createRequire(import.meta.url).resolve('vite');
} catch {
  // For a global install from git, npm leaves the build tools out.
  if (process.env.npm_command !== 'pack' && process.env.npm_config_global !== 'true') process.exit();
  console.error(
    'This needs the build tools. In a clone, run `npm ci && npm pack`, and install the file that it writes.',
  );
  process.exit(1);
}
buildIfNeeded();

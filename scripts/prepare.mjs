// npm runs this before it packs, and when it installs from git. An install without the build tools has nothing to build.
import { createRequire } from 'node:module';
import { buildIfNeeded } from './lib/set-up.mjs';

try {
  createRequire(import.meta.url).resolve('vite');
} catch {
  if (process.env.npm_command !== 'pack') process.exit();
  console.error('Packing needs the build tools. Run `npm ci` first.');
  process.exit(1);
}
buildIfNeeded();

import { buildIfNeeded, installIfNeeded } from './lib/set-up.mjs';

installIfNeeded();
buildIfNeeded();

// npm moves to the project's root, but a path on the command line is relative to where it was typed.
process.chdir(process.env.INIT_CWD ?? '.');
const [command] = process.argv.slice(2);
if (command === undefined || command.startsWith('--port')) process.argv.splice(2, 0, 'demo');
await import(new URL('../dist/cli/main.js', import.meta.url).href);

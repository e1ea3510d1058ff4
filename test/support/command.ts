import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs the built command with nothing in its environment but what is passed. */
export function driftline(args, { cwd, env = {}, input = '' }) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [COMMAND, ...args],
      { cwd, env: { HOME: cwd, ...env } },
      (error, stdout, stderr) => resolve({ exit: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

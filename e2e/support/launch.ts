import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export interface Server {
  /** The link that it printed. */
  link: string;
  /** While it stops on any signal but SIGKILL, it still answers on the connections that are open. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs the built command. It inherits only PATH, so that it can never pick up a developer's real credentials. */
export async function launch(args: string[], env: Record<string, string> = {}, port = 0): Promise<Server> {
  const child = spawn(process.execPath, [CLI, ...args, '--port', `${port}`], {
    env: { PATH: process.env.PATH, ...env },
  });
  const closed = once(child, 'close');
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const stop = async (signal?: NodeJS.Signals): Promise<void> => {
    child.kill(signal);
    await closed;
  };
  for await (const line of createInterface(child.stdout)) {
    const link = /http:\/\/\S+/.exec(line)?.[0];
    if (link) return { link, stop };
  }
  await closed;
  throw new Error(`driftline ${args[0]} ended without printing a link:\n${errors}`);
}

/** Runs the demo for as long as `use` takes, which is given its link. */
export async function withDemo(use: (link: string) => Promise<void>): Promise<void> {
  const demo = await launch(['demo']);
  await use(demo.link);
  await demo.stop();
}

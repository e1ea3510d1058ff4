// The built command, as a user runs it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { execute, type Place } from '../../integration/azure/command.ts';
import { FleetView } from '../../src/api/views.ts';

export const COMMAND = resolve('dist/cli/main.js');

/** Answers with what it printed. A benchmark of a run that failed would mean nothing. */
export async function succeed(program: string, args: readonly string[], place: Place): Promise<string> {
  const { exit, stdout, stderr } = await execute(program, args, place);
  if (exit !== 0) throw new Error(`${args.join(' ')} exited with ${exit}.\n${stdout.slice(-1000)}\n${stderr}`);
  return stdout;
}

export interface Dashboard {
  /** It signs a browser in. */
  link: URL;
  /** A GET, or with a body a POST. */
  call(path: string, body?: object): Promise<Response>;
  fleet(): Promise<FleetView>;
}

export async function withDashboard<T>(
  { cwd, env }: Place,
  args: readonly string[],
  work: (dashboard: Dashboard) => Promise<T>,
): Promise<T> {
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', ...args], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const [line] = await once(createInterface(child.stdout), 'line');
  const link = new URL(/http\S+/.exec(line)?.[0] ?? '');
  const headers = { authorization: `Bearer ${link.searchParams.get('token')}`, 'content-type': 'application/json' };
  const call: Dashboard['call'] = async (path, body) => {
    const response = await fetch(`${link.origin}/api${path}`, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  };
  try {
    return await work({ link, call, fleet: async () => FleetView.parse(await (await call('/fleet')).json()) });
  } finally {
    child.kill();
    await closed;
  }
}

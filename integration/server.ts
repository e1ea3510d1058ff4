import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';

export const LOOPBACK = '127.0.0.1';

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

interface Launch {
  program: string;
  args: string[];
  env: Record<string, string>;
  /** Rejects until the server is ready. */
  probe(): Promise<unknown>;
}

/** Runs a server in a temporary folder, and answers with the way to stop it. */
export async function startServer({ program, args, env, probe }: Launch): Promise<() => Promise<void>> {
  const cwd = mkdtempSync(join(tmpdir(), 'driftline-server-'));
  const child = spawn(program, args, { cwd, env: { HOME: cwd, ...env }, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = new Promise((resolve) => child.on('close', resolve));
  let log = '';
  const record = (text: unknown): void => {
    log = `${log}${text}`.slice(-4000);
  };
  child.on('error', record).stderr.on('data', record);

  async function stop(): Promise<void> {
    child.kill('SIGKILL');
    await closed;
    rmSync(cwd, { recursive: true });
  }

  try {
    const ended = closed.then(() => Promise.reject(new Error('It ended.')));
    await Promise.race([vi.waitFor(probe, { timeout: 75_000, interval: 250 }), ended]);
    return stop;
  } catch (cause) {
    await stop();
    throw new Error(`${program} did not start.\n${log}`, { cause });
  }
}

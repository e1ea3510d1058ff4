// Debian's PostgreSQL, on loopback and in a temporary folder.
import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import type { Tls } from '../mocks/listen.ts';
import { freePorts, LOOPBACK } from './server.ts';

export interface Postgres {
  url: string;
  /** Drops every connection, as a crash does. */
  stop(): void;
  start(): void;
  remove(): void;
}

export async function startPostgres(tls?: Tls): Promise<Postgres> {
  const [port] = await freePorts(1);
  const cwd = mkdtempSync(join(tmpdir(), 'driftline-postgres-'));
  // It refuses to run as root.
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  const run = (program: string, ...args: string[]): void => {
    const path = join(process.env.POSTGRES_BIN ?? '', program);
    const { status, stderr, error } = spawnSync(path, ['--pgdata', 'data', ...args], { cwd, ...user, env: {} });
    if (status !== 0) throw new Error(`${program} failed: ${error ?? stderr}`);
  };
  const settings = `-p ${port} -h ${LOOPBACK} -k ${cwd} -c fsync=off -c ssl=${tls ? 'on' : 'off'}`;
  const start = (): void => run('pg_ctl', 'start', '--log', 'log', '--options', settings);
  const stop = (): void => run('pg_ctl', 'stop', '--mode', 'immediate');
  run('initdb', '--username', 'driftline', '--auth', 'trust', '--encoding', 'UTF8', '--no-sync');
  for (const [name, text] of Object.entries(tls ? { 'server.key': tls.key, 'server.crt': tls.cert } : {})) {
    writeFileSync(join(cwd, 'data', name), text, { mode: 0o600 });
    if (user) chownSync(join(cwd, 'data', name), user.uid, user.gid);
  }
  start();
  return {
    url: `postgres://driftline@${LOOPBACK}:${port}/postgres`,
    start,
    stop,
    remove(): void {
      stop();
      rmSync(cwd, { recursive: true });
    },
  };
}

/** As Vitest's global set-up, it has every world and every test of the store use PostgreSQL. */
export async function setup(project: TestProject): Promise<() => void> {
  const { url, remove } = await startPostgres();
  project.provide('postgres', url);
  return remove;
}

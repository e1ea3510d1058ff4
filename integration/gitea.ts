// A real Gitea on loopback, with a person who uses git and the API, and a user for Driftline.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import { network } from '../src/cli/system.ts';
import type { Files, HostWorld } from '../test/support/hosted.ts';
import { freePorts, LOOPBACK, startServer } from './server.ts';

const PATIENTLY = { timeout: 30_000, interval: 300 };

export interface Gitea {
  /** A new private repository. */
  repository(files: Files): Promise<HostWorld>;
  /** The number of requests that have mentioned the person. */
  mentions(): Promise<number>;
  stop(): Promise<void>;
}

/** Nothing in it reaches beyond this machine. */
function configuration(folder: string, port: number): string {
  return `RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = ${folder}
[server]
HTTP_ADDR = ${LOOPBACK}
HTTP_PORT = ${port}
ROOT_URL = http://${LOOPBACK}:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[mirror]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Error
`;
}

export async function startGitea(): Promise<Gitea> {
  const program = process.env.GITEA_PATH;
  if (!program) throw new Error('Set GITEA_PATH, or use `npm run test:integration`.');
  const folder = mkdtempSync(join(tmpdir(), 'driftline-gitea-'));
  const [port = 0] = await freePorts(1);
  const origin = `http://${LOOPBACK}:${port}`;
  const env = { HOME: folder, PATH: process.env.PATH ?? '', USER: userInfo().username };
  const config = ['--config', join(folder, 'app.ini')];
  writeFileSync(join(folder, 'app.ini'), configuration(folder, port));

  async function run(file: string, args: string[], input?: string | Uint8Array): Promise<string> {
    const running = promisify(execFile)(file, args, { cwd: folder, env });
    running.child.stdin?.end(input);
    return (await running).stdout;
  }
  const users = (...args: string[]) => run(program, [...config, 'admin', 'user', ...args]);
  async function tokenOf(user: string, scopes: string): Promise<string> {
    const printed = await users('generate-access-token', '-u', user, '-t', randomUUID(), '--scopes', scopes, '--raw');
    return printed.trim().split('\n').at(-1) ?? '';
  }

  await run(program, [...config, 'migrate']);
  for (const name of ['dana', 'driftline'])
    await users(
      ...['create', '--username', name, '--email', `${name}@example.com`],
      ...['--random-password', '--must-change-password=false'],
    );
  const dana = await tokenOf('dana', 'all');
  // The least scopes, as the docs give them.
  const tokens = {
    read: await tokenOf('driftline', 'read:repository'),
    write: await tokenOf('driftline', 'write:repository'),
    comment: await tokenOf('driftline', 'write:issue,read:user'),
  };

  async function api<T>(method: string, path: string, body?: object): Promise<T> {
    const headers = { authorization: `token ${dana}`, 'content-type': 'application/json' };
    const response = await fetch(`${origin}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }
  const stop = await startServer({ program, args: [...config, 'web'], env, probe: () => api('GET', '/user') });

  async function repository(files: Files): Promise<HostWorld> {
    const name = `edge-${randomUUID()}`;
    const [repo, url] = [`/repos/dana/${name}`, `${origin}/dana/${name}`];
    await api('POST', '/user/repos', { name, private: true, default_branch: 'main' });
    await api('PUT', `${repo}/collaborators/driftline`, { permission: 'write' });
    await run('git', ['init', '--quiet', name]);
    const settings = ['user.name=Dana', 'user.email=dana@example.com', `http.extraHeader=Authorization: token ${dana}`];
    const git = (args: string[], input?: string | Uint8Array) =>
      run('git', ['-C', name, ...settings.flatMap((setting) => ['-c', setting]), ...args], input);
    const pull = () => git(['fetch', '--quiet', url, '+refs/heads/*:refs/remotes/origin/*']);

    async function commit(branch: string, changes: Files, isFirst = false): Promise<void> {
      if (!isFirst) await pull().then(() => git(['read-tree', `origin/${branch}`]));
      for (const [path, change] of Object.entries(changes)) {
        const { content, mode = '100644' } = typeof change === 'string' ? { content: change } : change;
        const id = (await git(['hash-object', '-w', '--stdin'], content)).trim();
        await git(['update-index', '--add', '--cacheinfo', `${mode},${id},${path}`]);
      }
      const tree = (await git(['write-tree'])).trim();
      const id = (
        await git(['commit-tree', tree, '-m', 'Edit', ...(isFirst ? [] : ['-p', `origin/${branch}`])])
      ).trim();
      await git(['push', '--quiet', url, `${id}:refs/heads/${branch}`]);
      // Gitea takes note of a first push in the background.
      await vi.waitFor(() => api('GET', `${repo}/branches/${branch}`), PATIENTLY);
    }
    await commit('main', files, true);

    type Pull = { head: { ref: string }; title: string; body: string };
    return {
      host: 'gitea',
      url,
      tokens,
      transport: network,
      commit,
      async file(branch, path) {
        await pull();
        const [mode] = (await git(['ls-tree', `origin/${branch}`, '--', path])).split(' ');
        return mode ? { mode, text: await git(['cat-file', 'blob', `origin/${branch}:${path}`]) } : {};
      },
      ahead: async (branch) =>
        Number(await pull().then(() => git(['rev-list', '--count', `origin/main..origin/${branch}`]))),
      pulls: async () =>
        (await api<(Pull & { number: number })[]>('GET', `${repo}/pulls?state=all`))
          .sort((a, b) => a.number - b.number)
          .map(({ head, title, body }) => ({ branch: head.ref, title, description: body })),
      // It refuses until it has checked for conflicts.
      merge: (number, { squash = false } = {}) =>
        vi.waitFor(() => api('POST', `${repo}/pulls/${number}/merge`, { Do: squash ? 'squash' : 'merge' }), PATIENTLY),
      catchUp: (number) => api('POST', `${repo}/pulls/${number}/update`),
      close: (number) => api('PATCH', `${repo}/pulls/${number}`, { state: 'closed' }),
      protect: (prefix) => api('POST', `${repo}/branch_protections`, { rule_name: `${prefix}*` }),
      comment: (number, body) => api('POST', `${repo}/issues/${number}/comments`, { body }),
      comments: async (number) =>
        (await api<{ body: string }[]>('GET', `${repo}/issues/${number}/comments`)).map(({ body }) => body),
    };
  }

  return {
    repository,
    mentions: async () => (await api<unknown[]>('GET', '/repos/issues/search?mentioned=true')).length,
    stop: () => stop().then(() => rmSync(folder, { recursive: true, maxRetries: 5 })),
  };
}

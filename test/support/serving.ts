// The built command, `driftline serve`, as a child process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { listen } from '../../mocks/listen.ts';
import { COMMAND } from './command.ts';

const ACCESS_TOKEN = 'an-access-token-for-the-tests';

export async function startServing({ cwd, env = {}, args = [] }) {
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--allow-repairs', ...args], {
    cwd,
    env: { HOME: cwd, DRIFTLINE_ACCESS_TOKEN: ACCESS_TOKEN, ...env },
  });
  const closed = once(child, 'close');
  const server = {
    url: '',
    log: '',
    headers: { authorization: `Bearer ${ACCESS_TOKEN}` } as Record<string, string>,
    send: (path, init = {}) =>
      fetch(server.url + path, { ...init, headers: { ...server.headers, ...init.headers }, redirect: 'manual' }),
    /** A GET, or with a body a POST. It rejects with the status and the message of a refusal. */
    async call(path, body = undefined) {
      const post = { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
      const response = await server.send(`/api${path}`, body && post);
      const answer = await response.json();
      if (!response.ok) throw new Error(`${response.status} ${answer.error}`);
      return answer;
    },
    /** Resolves with its exit code, once it has ended. */
    async signal(name = 'SIGTERM') {
      child.kill(name);
      return (await closed)[0];
    },
  };
  onTestFinished(() => server.signal('SIGKILL'));
  child.stderr.on('data', (text) => {
    server.log += text;
  });
  for await (const line of createInterface(child.stdout)) {
    server.url = /(http\S+)\/(\?|$)/.exec(line)?.[1];
    if (server.url) return server;
  }
  await closed;
  throw new Error(`Driftline ended before it served. ${server.log}`);
}

/** Answers with the address of a server on loopback that lasts as long as the test. */
export async function addressOf(answer) {
  const { url, close } = await listen(answer);
  onTestFinished(close);
  return url;
}

// The built command, `driftline serve`, as a child process that can be killed and started again on its data folder.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { COMMAND } from '../../support/command.ts';

const TOKEN = 'an-access-token-for-the-tests';

export class Child {
  #process?: ChildProcess;
  #url?: Promise<string>;
  readonly #options: { cwd: string; env: Record<string, string> };

  constructor(cwd: string, env: Record<string, string>) {
    this.#options = { cwd, env: { HOME: cwd, DRIFTLINE_ACCESS_TOKEN: TOKEN, ...env } };
    this.#url = this.#start();
  }

  /** Resolves once it is dead. Calls that are made from now on wait for its successor. */
  async killAndRestart(): Promise<void> {
    const dead = this.kill();
    this.#url = dead.then(() => this.#start());
    await dead;
  }

  async kill(): Promise<void> {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
  }

  /** A GET, or with a body a POST. A call that a kill cuts off is made again, as a browser's would be. */
  async call(path: string, body?: object) {
    const url = this.#url;
    try {
      const response = await fetch(`${await url}api${path}`, {
        headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
      });
      const answer = await response.json();
      if (!response.ok) throw new Error(`${path}: ${JSON.stringify(answer)}`);
      return answer;
    } catch (error) {
      if (url === this.#url) throw error;
      return this.call(path, body);
    }
  }

  #start(): Promise<string> {
    const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--allow-repairs'], this.#options);
    this.#process = child;
    let errors = '';
    child.stderr.on('data', (text) => {
      errors += text;
    });
    return new Promise((resolve, reject) => {
      child.stdout.on('data', (text) => {
        const [url] = /http:[^\s?]+/.exec(String(text)) ?? [];
        if (url) resolve(url);
      });
      child.on('exit', () => reject(new Error(`Driftline ended before it served. ${errors}`)));
    });
  }
}

import { startServing } from '../../support/serving.ts';

/** `driftline serve`, which can be killed and started again on its data folder. */
export class Child {
  readonly #place;
  #server;
  #aheadMs = 0;

  constructor(cwd: string, env: Record<string, string>) {
    this.#place = { cwd, env };
    this.#server = startServing(this.#place);
  }

  /** The time as the process has it. */
  now(): number {
    return Date.now() + this.#aheadMs;
  }

  /**
   * Resolves once it is dead. Calls that are made from now on wait for its successor, whose clock says that it was
   * down for `downMs`.
   */
  async killAndRestart(downMs = 0): Promise<void> {
    const dead = this.kill();
    this.#server = dead.then(() => {
      this.#aheadMs += downMs;
      const shift = `const { now } = Date; Date.now = () => now() + ${this.#aheadMs};`;
      const env = { ...this.#place.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(shift)}` };
      return startServing({ ...this.#place, env });
    });
    await dead;
  }

  async kill(): Promise<void> {
    await (await this.#server).signal('SIGKILL');
  }

  /** A call that a kill cuts off is made again, as a browser's would be. */
  async call(path: string, body?: object) {
    const server = this.#server;
    try {
      return await (await server).call(path, body);
    } catch (error) {
      if (server === this.#server) throw error;
      return this.call(path, body);
    }
  }
}

import type { WriteAccessView } from '../../api/write-access.ts';
import { Cache } from '../../core/cache.ts';
import { type Clock, MINUTE } from '../../core/time/clock.ts';
import type { Connection } from '../scan/connections.ts';

const REMEMBER_FOR_MS = 5 * MINUTE;

/** Asks the CDNs whether the credentials for repairs can write: only when someone looks, and seldom however many do. */
export class WriteAccess {
  readonly #connections: readonly Connection[];
  readonly #answers: Cache<WriteAccessView>;

  constructor(connections: readonly Connection[], clock: Clock) {
    this.#connections = connections;
    this.#answers = new Cache({ expiry: { clock, keepMs: () => REMEMBER_FOR_MS } });
  }

  view(): Promise<WriteAccessView> {
    return this.#answers.get('all', () => this.#ask());
  }

  async #ask(): Promise<WriteAccessView> {
    const answers = await Promise.all(
      this.#connections.map(async ({ name, account, allowRepairs }) => {
        const reason = allowRepairs && (await account?.writeBlocker());
        return reason ? [{ connection: name, reason }] : [];
      }),
    );
    return { blocked: answers.flat() };
  }
}

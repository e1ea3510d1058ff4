import { fallBackOn } from '../../../core/failure.ts';
import { type Clock, MINUTE } from '../../../core/time/clock.ts';
import type { FastlyClient } from '../api/client.ts';
import type { Event } from '../api/schemas.ts';

const ASK_AGAIN_MS = 10 * MINUTE;

export type Actor = Pick<Event, 'user_id' | 'admin'>;

/** The names of an account's users. Each is read once. */
export class Authors {
  readonly #clock: Clock;
  readonly #names = new Map<string, string>();
  readonly #refusedAt = new Map<string, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Reads the names that are not known yet, and says whether all are now. */
  async learn(actors: readonly Actor[], client: FastlyClient): Promise<boolean> {
    const ids = new Set(actors.flatMap(({ user_id, admin }) => (user_id && !admin ? [user_id] : [])));
    for (const id of ids) {
      const now = this.#clock.now();
      if (this.#names.has(id) || now - (this.#refusedAt.get(id) ?? Number.NEGATIVE_INFINITY) < ASK_AGAIN_MS) continue;
      const name = await client.userName(id).catch(fallBackOn(undefined));
      if (name) this.#names.set(id, name);
      else this.#refusedAt.set(id, now);
    }
    return [...ids].every((id) => this.#names.has(id));
  }

  nameOf({ user_id, admin }: Actor = {}): string | undefined {
    if (admin) return 'Fastly';
    return user_id ? (this.#names.get(user_id) ?? `user ID ${user_id}`) : undefined;
  }
}

import PQueue from 'p-queue';
import pg from 'pg';
import { z } from 'zod';
import { Update } from '../../api/stream.ts';
import { SECOND } from '../../core/time/clock.ts';
import { QUEUES } from '../../engine/runtime/job.ts';
import type { Logger } from '../../engine/runtime/logger.ts';
import { embeddedJson } from '../../iac/json-text.ts';
import { clientSettings, LOCKS, unavailable } from '../../store/drivers/postgres.ts';
import { systemClock } from '../system.ts';
import type { Deployment } from './deployment.ts';

const BEAT_MS = SECOND;
/** A replica gives its lock up well before PostgreSQL would take it away and give it to another. */
const GIVE_UP_AFTER_MS = 10 * SECOND;
const TAKEN_AWAY_AFTER = '30s';

export const Signal = z.union([
  z.object({ update: Update }),
  z.object({ queued: z.enum(QUEUES) }),
  z.object({ done: z.string() }),
  z.object({ storeFault: z.string().nullable() }),
]);
export type Signal = z.infer<typeof Signal>;

interface Listener {
  onSignal(signal: Signal): void;
  /** About once a second while the link is up. `hasLock` stays true until `onLost`. */
  onBeat(hasLock: boolean): void;
  onLost(): void;
}

/** A replica's own connection to PostgreSQL. It carries the signals, and holds the lock that makes one replica active. */
export class Link {
  readonly #deployment: Deployment;
  readonly #listener: Listener;
  readonly #logger: Logger;
  readonly #closing = new AbortController();
  /** A connection takes one query at a time. */
  readonly #turns = new PQueue({ concurrency: 1 });
  #client?: pg.Client;
  #running?: Promise<void>;

  constructor(deployment: Deployment, listener: Listener, logger: Logger) {
    this.#deployment = deployment;
    this.#listener = listener;
    this.#logger = logger;
  }

  open(): void {
    this.#running = this.#keepUp();
  }

  /** A signal only spares a wait, so one that is lost does no harm. */
  send(signal: Signal): void {
    const sending = (): Promise<unknown> | undefined =>
      this.#client?.query('select pg_notify($1, $2)', [this.#deployment.name, JSON.stringify(signal)]);
    this.#turns.add(sending).catch(() => undefined);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  async #keepUp(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const client = new pg.Client({ ...clientSettings(this.#deployment.url), query_timeout: GIVE_UP_AFTER_MS });
      await this.#stayOn(client).catch((cause) => {
        if (this.#client) this.#logger.error({ err: unavailable(cause) }, 'The link to the other replicas was lost');
      });
      if (this.#client) this.#listener.onLost();
      this.#client = undefined;
      // Its socket may be dead, and then would never finish closing.
      await Promise.race([client.end().catch(() => undefined), systemClock.sleep(BEAT_MS)]);
      await systemClock.sleep(BEAT_MS, signal);
    }
  }

  async #stayOn(client: pg.Client): Promise<void> {
    const { signal } = this.#closing;
    // The next beat would fail too, but the lock is gone now.
    const wake = new AbortController();
    signal.addEventListener('abort', () => wake.abort(), { signal: wake.signal });
    client.on('error', () => wake.abort());
    client.on('notification', ({ payload = '' }) => {
      const heard = Signal.safeParse(embeddedJson(payload)).data;
      if (heard) this.#listener.onSignal(heard);
    });
    await client.connect();
    await client.query(`set idle_session_timeout = '${TAKEN_AWAY_AFTER}'; listen ${this.#deployment.name}`);
    this.#client = client;
    let hasLock = false;
    while (!signal.aborted) {
      hasLock = await this.#ask(client, hasLock ? 'true' : `pg_try_advisory_lock(${LOCKS.active})`);
      this.#listener.onBeat(hasLock);
      await systemClock.sleep(BEAT_MS, wake.signal);
    }
  }

  async #ask(client: pg.Client, question: string): Promise<boolean> {
    const { rows } = await this.#turns.add(() => client.query<{ yes: boolean }>(`select ${question} as yes`), {
      priority: 1,
    });
    return rows[0]?.yes === true;
  }
}

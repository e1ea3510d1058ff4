import { type Clock, DAY } from '../../core/clock.ts';
import type { Store } from '../../store/store.ts';
import type { Connection } from '../connections.ts';
import type { HoldDesk } from '../holds/desk.ts';
import type { Logger } from '../logger.ts';
import { GIVE_UP_AFTER_MS } from '../notify/courier.ts';
import type { Scanner } from './scanner.ts';

/** Each pause is shortened by up to this share, so that connections drift apart and none is late. */
const JITTER = 0.1;

interface Parts {
  store: Store;
  scanner: Scanner;
  holds: HoldDesk;
  clock: Clock;
  logger: Logger;
  signal: AbortSignal;
  retentionMs: number;
  /** The names of the notification channels. */
  channels: readonly string[];
  onScanned(connection: Connection): void;
}

/** Scans on a timer, and does the chores that come due with time. */
export class Watcher {
  readonly #parts: Parts;
  #prunedAt = Number.NEGATIVE_INFINITY;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async watch(connection: Connection): Promise<void> {
    const { scanner, holds, clock, signal, onScanned } = this.#parts;
    while (!signal.aborted) {
      await this.logging(holds.endExpired());
      await this.logging(scanner.scan(connection, 'watch').then(() => onScanned(connection)));
      await this.logging(this.#prune());
      await clock.sleep(Math.round(connection.intervalMs * (1 - JITTER * Math.random())), signal);
    }
  }

  /** Work in the background has nobody to throw to. */
  async logging(work: Promise<unknown>): Promise<void> {
    await work.catch((err) => {
      if (!this.#parts.signal.aborted) this.#parts.logger.error({ err }, 'A scan failed');
    });
  }

  async #prune(): Promise<void> {
    const { store, clock, retentionMs, channels } = this.#parts;
    if (clock.now() - this.#prunedAt < DAY) return;
    this.#prunedAt = clock.now();
    await store.transaction(async ({ retention }) => {
      await retention.dropBefore(clock.now() - retentionMs);
      // Not at once, so that one start with the wrong configuration loses no message.
      await retention.dropChannelsBut(channels, clock.now() - GIVE_UP_AFTER_MS);
    });
  }
}

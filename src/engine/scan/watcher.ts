import { Unavailable } from '../../core/failure.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import { type Clock, DAY, earliest, HOUR, latest } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import type { Holds } from '../holds/holds.ts';
import { GIVE_UP_AFTER_MS } from '../notify/delivery.ts';
import type { Repairs } from '../repair/repairs.ts';
import { settlesWithin } from '../runtime/event-loop.ts';
import type { Dispatch } from '../runtime/job.ts';
import type { Logger } from '../runtime/logger.ts';
import type { Connection } from './connections.ts';
import type { Scanner } from './scanner.ts';

/** Each interval is shortened by up to this share, so that connections drift apart and none is late. */
const JITTER = 0.1;

const CHORE_WAIT_MS = 250;

interface Parts {
  store: Store;
  scanner: Scanner;
  holds: Holds;
  repairs: Repairs;
  connections: readonly Connection[];
  dispatch: Dispatch;
  clock: Clock;
  logger: Logger;
  signal: AbortSignal;
  retentionMs: number;
  /** The names of the notification channels. */
  channels: readonly string[];
  onScanned(connection: Connection): void;
  /** Keeps the rows ready, so that the first page to open waits no longer than the next. */
  drawFleet(): Promise<unknown>;
}

/** Scans on a timer, and does the chores that come due with time. */
export class Watcher {
  /** Why the latest scan could not be stored, if it could not. */
  storeFault?: string;
  readonly #parts: Parts;
  readonly #endingHolds = new SingleFlight(() => this.#parts.holds.endExpired());
  readonly #lapsing = new SingleFlight(() => this.#parts.repairs.lapseWaiting());
  #prunedAt = Number.NEGATIVE_INFINITY;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  start(): void {
    for (const [index, connection] of this.#parts.connections.entries()) void this.#watch(index, connection);
  }

  /** One connection's timed scan, with the chores around it. It ends in time for the next, whatever is left running. */
  async takeTurn(index: number): Promise<void> {
    const { connections, scanner, clock } = this.#parts;
    const connection = connections[index];
    if (!connection) return;
    const scanStatus = scanner.scanStatusOf(connection);
    // The machine may have slept, and a scan would then be dated wrongly. It waits only while nothing is green.
    if (latest(clock) - clock.now() > scanStatus.staleAfterMs) {
      scanStatus.distrustedUpTo = clock.now();
      await clock.settled?.();
    }
    await this.logging(this.#noteJump());
    await settlesWithin(scanStatus.intervalMs * (1 - JITTER), this.#scanWithChores(connection));
  }

  async #scanWithChores(connection: Connection): Promise<void> {
    const { scanner, onScanned, drawFleet } = this.#parts;
    const scanStatus = scanner.scanStatusOf(connection);
    // The end of a hold reads its service again, which may hang.
    await settlesWithin(CHORE_WAIT_MS, this.logging(this.#endingHolds.run()));
    const scanning = scanner.scanOnTimer(connection).then(() => {
      // One with nothing to scan has stored nothing, and so proves nothing.
      if (scanStatus.last?.serviceKeys.length) this.storeFault = undefined;
      onScanned(connection);
    });
    await this.logging(scanning);
    await this.logging(this.#lapsing.run());
    await this.logging(this.#prune());
    if (scanStatus.last?.serviceKeys.length) await this.logging(drawFleet());
  }

  async #watch(index: number, connection: Connection): Promise<void> {
    const { dispatch, scanner, clock, signal } = this.#parts;
    while (!signal.aborted) {
      const startedAt = performance.now();
      await this.logging(dispatch({ queue: 'scans', connection: index }));
      const pauseMs = scanner.scanStatusOf(connection).intervalMs * (1 - JITTER * Math.random());
      await clock.sleep(Math.max(0, Math.round(pauseMs - (performance.now() - startedAt))), signal);
    }
  }

  /** Work in the background has nobody to throw to. */
  async logging(work: Promise<unknown>): Promise<void> {
    await work.catch((err) => {
      if (err instanceof Unavailable) this.storeFault = err.message;
      if (!this.#parts.signal.aborted) this.#parts.logger.error({ err }, 'A scan failed');
    });
  }

  /** Otherwise a restart would take what this run has dated for proof that the clock is right. */
  async #noteJump(): Promise<void> {
    const { store, clock } = this.#parts;
    const jump = { from: earliest(clock), to: clock.now() };
    if (jump.to - jump.from > HOUR) await store.cursors.noteJump(jump);
  }

  async #prune(): Promise<void> {
    const { store, clock, retentionMs, channels } = this.#parts;
    const now = earliest(clock);
    if (now - this.#prunedAt < DAY) return;
    this.#prunedAt = now;
    await store.transaction(async ({ retention }) => {
      await retention.dropCredentials(now);
      await retention.dropBefore(now - retentionMs);
      // Not at once, so that one start with the wrong configuration loses no message.
      await retention.dropChannelsBut(channels, now - GIVE_UP_AFTER_MS);
    });
  }
}

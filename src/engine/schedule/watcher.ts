import { SingleFlight } from '../../core/single-flight.ts';
import { DAY, earliest, HOUR, latest } from '../../core/time/clock.ts';
import { settlesWithin } from '../../core/time/settles-within.ts';
import type { Requests } from '../code/requests/requests.ts';
import type { Holds } from '../holds/holds.ts';
import { GIVE_UP_AFTER_MS } from '../notify/delivery.ts';
import type { Repairs } from '../repair/repairs.ts';
import type { Deps } from '../runtime/deps.ts';
import type { Connection } from '../scan/connections.ts';

/** Each interval is shortened by up to this share, so that connections drift apart and none is late. */
const JITTER = 0.1;

const HOLD_WAIT_MS = 250;

interface WatcherDeps
  extends Deps<'store' | 'storeHealth' | 'scanner' | 'connections' | 'dispatch' | 'clock' | 'signal' | 'retentionMs'> {
  holds: Holds;
  repairs: Repairs;
  requests: Requests;
  /** The names of the notification channels. */
  channels: readonly string[];
  onScanned(connection: Connection): void;
  /** Keeps the rows ready, so that the first page to open waits no longer than the next. */
  drawFleet(): Promise<unknown>;
}

/** Scans on a timer, and does the upkeep that comes due with time. */
export class Watcher {
  readonly #deps: WatcherDeps;
  readonly #endingHolds = new SingleFlight(() => this.#deps.holds.endExpired());
  readonly #lapsing = new SingleFlight(() => this.#deps.repairs.lapseWaiting());
  readonly #following = new SingleFlight(() => this.#deps.requests.follow());
  #prunedAt = Number.NEGATIVE_INFINITY;

  constructor(deps: WatcherDeps) {
    this.#deps = deps;
  }

  start(): void {
    for (const [index, connection] of this.#deps.connections.entries()) void this.#watch(index, connection);
  }

  /** One connection's timed scan, with the upkeep around it. It ends in time for the next, whatever is left running. */
  async takeTurn(index: number): Promise<void> {
    const { connections, clock, storeHealth } = this.#deps;
    const connection = connections[index];
    if (!connection) return;
    const { scanStatus } = connection;
    // The machine may have slept, and a scan would then be dated wrongly. It waits only while nothing is green.
    if (latest(clock) - clock.now() > scanStatus.staleAfterMs) {
      scanStatus.distrustedUpTo = clock.now();
      await clock.settled?.();
    }
    await storeHealth.watch(this.#noteJump());
    await settlesWithin(scanStatus.intervalMs * (1 - JITTER), this.#scanWithUpkeep(connection));
  }

  async #scanWithUpkeep(connection: Connection): Promise<void> {
    const { scanner, storeHealth, onScanned, drawFleet } = this.#deps;
    const { scanStatus } = connection;
    // The end of a hold reads its service again, which may hang.
    await settlesWithin(HOLD_WAIT_MS, storeHealth.watch(this.#endingHolds.run()));
    const scanning = scanner.scanOnTimer(connection).then(() => {
      // One with nothing to scan has stored nothing, and so proves nothing.
      if (scanStatus.hasServices) storeHealth.fault = undefined;
      onScanned(connection);
    });
    await storeHealth.watch(scanning);
    await storeHealth.watch(this.#lapsing.run());
    await storeHealth.watch(this.#prune());
    if (scanStatus.hasServices) await storeHealth.watch(drawFleet());
    // A host may hang, and the next scan must not wait for it.
    await settlesWithin(HOLD_WAIT_MS, storeHealth.watch(this.#following.join()));
  }

  async #watch(index: number, connection: Connection): Promise<void> {
    const { dispatch, storeHealth, clock, signal } = this.#deps;
    while (!signal.aborted) {
      const startedAt = performance.now();
      await storeHealth.watch(dispatch({ queue: 'scans', connection: index }));
      const pauseMs = connection.scanStatus.intervalMs * (1 - JITTER * Math.random());
      await clock.sleep(Math.max(0, Math.round(pauseMs - (performance.now() - startedAt))), signal);
    }
  }

  /** Otherwise a restart would take what this run has dated for proof that the clock is right. */
  async #noteJump(): Promise<void> {
    const { store, clock } = this.#deps;
    const jump = { from: earliest(clock), to: clock.now() };
    if (jump.to - jump.from > HOUR) await store.cursors.noteJump(jump);
  }

  async #prune(): Promise<void> {
    const { store, clock, retentionMs, channels } = this.#deps;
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

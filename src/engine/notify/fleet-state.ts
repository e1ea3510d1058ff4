import type { Belonging } from '../../core/belonging/belonging.ts';
import { BelongingCache } from '../../core/belonging/cache.ts';
import { groupBy } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { authorOf } from '../../core/episode/episode.ts';
import type { Hold } from '../../core/episode/hold.ts';
import { isPageWaiting } from '../../core/episode/page-wait.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import type { Locator } from '../code/meaning/locations.ts';
import type { HistorySync } from '../history/history-sync.ts';
import { isInForce } from '../holds/cover.ts';
import { connectionOf } from '../scan/connections.ts';
import type { StateTracker } from '../states/state-tracker.ts';
import { type Unknown, unknownsIn, type Watching } from './unknowns.ts';

const AUTHOR_WAIT_MS = 20 * SECOND;

export interface ServiceState {
  report: ServiceReport;
  open: (Episode & { isProvisional: boolean })[];
  /** Of the whole fleet. */
  belonging: Belonging;
}

/** What is true now, for comparing with what each channel was told. */
export interface FleetState {
  now: number;
  services: Map<string, ServiceState>;
  holds: Hold[];
  locator: Locator;
  /** The ids of new episodes whose author is about to be known. */
  awaitingAuthor: ReadonlySet<string>;
  unknowns: Unknown[];
  unknownAfterMs: number;
  /** Until then, a source that is not among the unknowns may still be at fault. */
  hasReadSources: boolean;
  /** Enough of the fleet has been read to sum it up. */
  isFleetRead: boolean;
}

interface FleetStateReaderDeps extends Pick<Watching, 'connections' | 'policy' | 'startedAt'> {
  stateTracker: Pick<StateTracker, 'latest'>;
  locator: Locator;
  unknownAfterMs: number;
}

export class FleetStateReader {
  readonly #deps: FleetStateReaderDeps;
  readonly #belonging = new BelongingCache();
  #firstResultAt?: number;

  constructor(deps: FleetStateReaderDeps) {
    this.#deps = deps;
  }

  async read(store: Store, awaitingAuthor: ReadonlySet<string>, now: number): Promise<FleetState> {
    const { stateTracker, connections, policy, startedAt, unknownAfterMs } = this.#deps;
    const stateSet = stateTracker.latest;
    const stored = await store.services.all();
    const episodes = groupBy(await store.episodes.open(), ({ service }) => service);
    const holds = (await store.holds.inForce()).filter((hold) => isInForce(hold, now));
    const belonging = this.#belonging.among(stored.map(({ report }) => report));
    const services = stored.map(({ report }): [string, ServiceState] => {
      const open = (episodes.get(serviceKey(report)) ?? [])
        .filter(({ isReconstructed }) => !isReconstructed)
        .map((episode) => ({
          ...episode,
          hold: holds.find(({ id }) => id === episode.hold)?.id,
          isProvisional: isPageWaiting(episode, now) || this.#isProvisional(episode, report, now),
        }));
      return [serviceKey(report), { report, open, belonging }];
    });
    const read = stored.filter(
      ({ report, lastGoodAt }) => lastGoodAt !== undefined || episodes.has(serviceKey(report)),
    );
    return {
      now,
      services: new Map(services),
      holds,
      locator: this.#deps.locator,
      awaitingAuthor,
      unknowns: await unknownsIn(store, stored, { connections, policy, stateSet, belonging, startedAt, now }),
      unknownAfterMs,
      hasReadSources: stateSet !== undefined,
      isFleetRead: this.#isFleetRead(read, now),
    };
  }

  /** When its time is up, the next scan gets its turn first: it may find the apply still holding its lock. */
  #isProvisional({ provisionalUntil, lastSeenAt, resource }: Episode, report: ServiceReport, now: number): boolean {
    if (provisionalUntil === undefined || lastSeenAt > provisionalUntil) return false;
    // The apply may have ended well, which no scan can tell until this is read again.
    if (report.resources.some(({ key, status }) => key === resource && status === 'unknown')) return true;

    const turnMs = connectionOf(this.#deps.connections, report)?.scanStatus.intervalMs ?? 0;
    return now <= Math.max(provisionalUntil, this.#deps.startedAt) + turnMs;
  }

  /** A scan that read nothing, as with a wrong token, is not the first. One connection that hangs is not awaited for long. */
  #isFleetRead(read: readonly StoredService[], now: number): boolean {
    if (read.length === 0) return false;
    this.#firstResultAt ??= now;
    const scanStatuses = this.#deps.connections.map(({ scanStatus }) => scanStatus);
    const keys = new Set(read.map(({ report }) => serviceKey(report)));
    const hasEnded = scanStatuses.some(
      ({ last, progress }) => !progress && last?.serviceKeys.some((key) => keys.has(key)),
    );
    return (
      (hasEnded && scanStatuses.every(({ last }) => last)) || now - this.#firstResultAt >= this.#deps.unknownAfterMs
    );
  }
}

/** Who did it is read just after the scan that saw it, and is worth a short wait. An outage never waits. */
export async function awaitingAuthors(store: Store, historySync: HistorySync, now: number): Promise<Set<string>> {
  const fresh = (await store.episodes.open()).filter(
    (episode) => now - episode.openedAt < AUTHOR_WAIT_MS && episode.severity !== 'critical' && !authorOf(episode),
  );
  const ids = new Set<string>();
  for (const [key, episodes] of groupBy(fresh, ({ service }) => service)) {
    const report = (await store.services.get(key))?.report;
    if (report && (await historySync.statusOf(report)).isReading) for (const { id } of episodes) ids.add(id);
  }
  return ids;
}

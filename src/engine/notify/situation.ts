import { groupBy } from '../../core/collections.ts';
import { type ServiceReport, serviceKey } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import type { Hold } from '../../core/episode/hold.ts';
import { isPageWaiting } from '../../core/episode/page-wait.ts';
import type { StoredService } from '../../store/services.ts';
import { connectionOf } from '../scan/connections.ts';
import type { ViewContext } from '../views/view-context.ts';
import { type Unknown, Unknowns } from './unknowns.ts';

export interface ServiceSituation {
  report: ServiceReport;
  open: (Episode & { isProvisional: boolean })[];
}

/** What is true now, for comparing with what each channel was told. */
export interface Situation {
  now: number;
  services: Map<string, ServiceSituation>;
  holds: Hold[];
  /** The ids of new episodes whose author is about to be known. */
  awaitingAuthor: ReadonlySet<string>;
  unknowns: Unknown[];
  unknownAfterMs: number;
  /** Until then, a source that is not among the unknowns may still be at fault. */
  hasReadSources: boolean;
  /** Enough of the fleet has been read to sum it up. */
  isSurveyed: boolean;
}

export class Lookout {
  readonly #startedAt: number;
  readonly #unknownAfterMs: number;
  readonly #unknowns: Unknowns;
  #firstResultAt?: number;

  constructor(startedAt: number, unknownAfterMs: number) {
    this.#startedAt = startedAt;
    this.#unknownAfterMs = unknownAfterMs;
    this.#unknowns = new Unknowns(startedAt);
  }

  async look(viewContext: ViewContext, awaitingAuthor: ReadonlySet<string>): Promise<Situation> {
    const { store, stateSet, now } = viewContext;
    const stored = await store.services.all();
    const episodes = groupBy(await store.episodes.open(), ({ service }) => service);
    // The scan loops end holds, and one that hangs must not keep a hold in force.
    const holds = (await store.holds.inForce()).filter(({ until }) => until === 'change' || until > now);
    const services = stored.map(({ report }): [string, ServiceSituation] => {
      const open = (episodes.get(serviceKey(report)) ?? [])
        .filter(({ isReconstructed }) => !isReconstructed)
        .map((episode) => ({
          ...episode,
          hold: holds.find(({ id }) => id === episode.hold)?.id,
          isProvisional: isPageWaiting(episode, now) || this.#isProvisional(episode, report, viewContext),
        }));
      return [serviceKey(report), { report, open }];
    });
    const read = stored.filter(
      ({ report, lastGoodAt }) => lastGoodAt !== undefined || episodes.has(serviceKey(report)),
    );
    return {
      now,
      services: new Map(services),
      holds,
      awaitingAuthor,
      unknowns: await this.#unknowns.among(stored, viewContext),
      unknownAfterMs: this.#unknownAfterMs,
      hasReadSources: stateSet !== undefined,
      isSurveyed: this.#isSurveyed(read, viewContext),
    };
  }

  /** When its time is up, the next scan gets its turn first: it may find the apply still holding its lock. */
  #isProvisional(
    { provisionalUntil, lastSeenAt, resource }: Episode,
    report: ServiceReport,
    { connections, scanner, now }: ViewContext,
  ): boolean {
    if (provisionalUntil === undefined || lastSeenAt > provisionalUntil) return false;
    // The apply may have ended well, which no scan can tell until this is read again.
    if (report.resources.some(({ key, status }) => key === resource && status === 'unknown')) return true;

    const connection = connectionOf(connections, report);
    const turnMs = connection ? scanner.scanStatusOf(connection).intervalMs : 0;
    return now <= Math.max(provisionalUntil, this.#startedAt) + turnMs;
  }

  /** A scan that read nothing, as with a wrong token, is not the first. One connection that hangs is not awaited for long. */
  #isSurveyed(read: readonly StoredService[], { connections, scanner, now }: ViewContext): boolean {
    if (read.length === 0) return false;
    this.#firstResultAt ??= now;
    const scanStatuses = connections.map((connection) => scanner.scanStatusOf(connection));
    const keys = new Set(read.map(({ report }) => serviceKey(report)));
    const hasEnded = scanStatuses.some(
      ({ last, progress }) => !progress && last?.serviceKeys.some((key) => keys.has(key)),
    );
    return (hasEnded && scanStatuses.every(({ last }) => last)) || now - this.#firstResultAt >= this.#unknownAfterMs;
  }
}

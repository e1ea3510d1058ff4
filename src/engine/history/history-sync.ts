import type { ComparisonQuery, ComparisonView, HistoryStatus, MomentView } from '../../api/history.ts';
import type { FieldHistory, FieldQuery } from '../../api/served.ts';
import { unique } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { explain } from '../../core/failure.ts';
import type { Store } from '../../store/store.ts';
import type { Deps } from '../runtime/deps.ts';
import { dropArchiveIfExposed } from '../scan/archive.ts';
import type { State } from '../states/state-set.ts';
import type { Target } from '../targets/targets.ts';
import { type ComparisonDeps, compareMoments, compareVersions } from './comparison.ts';
import { fieldHistory } from './field-history.ts';
import { momentOf } from './moment.ts';
import { noteState, type StateNote } from './note-state.ts';
import { PastStates } from './past-states.ts';
import { type ReadingDeps, readRecords, type SyncedService } from './reading.ts';
import { hashOf } from './state-changes.ts';
import {
  afterSyncJob,
  firstCursor,
  isFromTheFuture,
  isReadUp,
  type SyncJob,
  type SyncOutcome,
  syncJobsDue,
} from './sync-jobs.ts';
import { SyncQueue } from './sync-queue.ts';
import { type Timeline, timelineSince } from './timeline.ts';

type HistorySyncDeps = Omit<ReadingDeps, 'pastStates'> & ComparisonDeps & Deps<'stateReader' | 'logger' | 'updates'>;

/** One service as a scan has just stored it. */
interface StoredScan {
  /** Scans are numbered as they start. */
  scan: number;
  target: Target;
  report: ServiceReport;
  states: readonly State[];
  stamp?: string;
}

/** Keeps each service's past beyond what scans see: its events, who caused what, and the time that nobody watched. */
export class HistorySync {
  readonly #deps: HistorySyncDeps & ReadingDeps;
  readonly #queue = new SyncQueue();
  readonly #noted = new Map<string, StateNote & { scan: number; isReadUp: boolean }>();
  #isStarted = false;

  constructor(deps: HistorySyncDeps) {
    this.#deps = { ...deps, pastStates: new PastStates(deps) };
  }

  /** Calls no CDN and no backend. */
  async note(seen: StoredScan): Promise<void> {
    const key = serviceKey(seen.target);
    // If this note fails, the next scan must not go without one.
    const before = this.#noted.get(key);
    if (before) before.isReadUp = false;
    const noted = await this.#deps.store.transaction((store) => this.#note(store, seen));
    if (!noted) return;
    const { subject, syncJobs, hasStateMoved } = noted;
    if (hasStateMoved) this.#deps.updates.announce({ type: 'service', service: key });
    for (const syncJob of syncJobs) {
      const run = (): Promise<void> => this.#run(syncJob, subject).catch((err) => this.#logBug(err));
      this.#queue.add({ syncJob, service: key, connection: seen.target.connection.name, run });
    }
    if (this.#isStarted && syncJobs.length > 0) this.#queue.advance();
  }

  /** Whether a scan that finds the service as the last one did has nothing to note. */
  isAtRest(key: string): boolean {
    return this.#noted.get(key)?.isReadUp === true || this.#queue.has(key);
  }

  tidy(): void {
    this.#deps.pastStates.dropUnused();
  }

  /** From now on, what `note` finds due is read in the background. */
  start(): void {
    this.#isStarted = true;
    this.#queue.advance();
  }

  /** Reads all that is due, and resolves when that is done. */
  catchUp(): Promise<void> {
    return this.#queue.drain();
  }

  async statusOf(service: ServiceRef): Promise<HistoryStatus> {
    const key = serviceKey(service);
    const { recent, backfill, versions = [], unreadContents = {} } = (await this.#deps.store.cursors.get(key)) ?? {};
    return {
      isReading: this.#queue.has(key),
      notes: unique([...(recent?.notes ?? []), ...(backfill?.notes ?? []), ...Object.values(unreadContents)]),
      versions,
    };
  }

  timeline(service: ServiceRef, from: number): Promise<Timeline> {
    return timelineSince(this.#deps, service, from);
  }

  moment(service: ServiceRef, at: number): Promise<MomentView> {
    return momentOf(this.#deps, service, at);
  }

  field(service: ServiceRef, query: FieldQuery): Promise<FieldHistory> {
    return fieldHistory(this.#deps, service, query);
  }

  compare(service: ServiceRef, { before, after }: ComparisonQuery): Promise<ComparisonView> {
    return typeof before === 'number' && typeof after === 'number'
      ? compareMoments(this.#deps, service, before, after)
      : compareVersions(this.#deps, service, String(before), String(after));
  }

  async #note(
    store: Store,
    { scan, target, report, states, stamp }: StoredScan,
  ): Promise<{ subject: SyncedService; syncJobs: SyncJob[]; hasStateMoved: boolean } | undefined> {
    const key = serviceKey(target);
    const before = this.#noted.get(key);
    const checkedAt = await store.cursors.checkedAt(key);
    if (checkedAt === undefined || scan < (before?.scan ?? 0)) return undefined;
    const state: StateNote =
      before?.hash === hashOf(target.resources)
        ? before
        : await noteState(store, target, states, checkedAt, this.#deps.mask);

    const stored = await store.cursors.get(key);
    let cursor = stored && !isFromTheFuture(stored, checkedAt) ? stored : firstCursor({ checkedAt, stamp });
    if (state.wasMissed) cursor = { ...cursor, missedStateAt: checkedAt };
    if (cursor !== stored) await store.cursors.save(key, cursor);
    this.#noted.set(key, { scan, hash: state.hash, since: state.since, isReadUp: isReadUp(cursor, stamp) });

    const subject = { target, name: report.name, checkedAt, stamp, stateSince: state.since };
    // A CDN that does not answer a scan is not asked for more.
    const isReadable =
      report.resources.some(({ status }) => status !== 'unknown') && target.resources.some(({ fault }) => !fault);
    const syncJobs = isReadable ? syncJobsDue(cursor, subject, await store.episodes.open(key)) : [];
    return { subject, syncJobs, hasStateMoved: before !== undefined && state !== before };
  }

  async #run(syncJob: SyncJob, subject: SyncedService): Promise<void> {
    const { store, signal, updates } = this.#deps;
    const key = serviceKey(subject.target);
    const cursor = signal.aborted ? undefined : await store.cursors.get(key);
    // A scan during the last reading may have asked for what that reading then brought.
    if (!cursor || !syncJobsDue(cursor, subject, await store.episodes.open(key)).includes(syncJob)) return;

    let outcome: SyncOutcome = { isComplete: false, notes: ['Its history could not be read. The log says why.'] };
    try {
      outcome = await readRecords(syncJob, subject, cursor, this.#deps);
    } catch (error) {
      outcome = { isComplete: false, notes: [`Its history could not be read. ${explain(error)}`] };
    } finally {
      if (!signal.aborted) {
        await dropArchiveIfExposed(store, key, subject.target.resources);
        await store.transaction(async ({ cursors }) =>
          cursors.save(key, afterSyncJob((await cursors.get(key)) ?? cursor, syncJob, subject, outcome)),
        );
        updates.announce({ type: 'service', service: key });
      }
    }
  }

  #logBug(err: unknown): void {
    if (!this.#deps.signal.aborted) this.#deps.logger.error({ err }, 'Reading history failed');
  }
}

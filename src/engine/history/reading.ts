// One reading of a service's records: its events, the time that no scan saw, and the causes of its episodes.

import { unique } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { eventBehind, isAboutVersions } from '../../core/episode/cause.ts';
import { scrubEvent } from '../../core/episode/changes.ts';
import type { Observation } from '../../core/episode/episode.ts';
import { isAboutState, type ServiceEvent } from '../../core/episode/event.ts';
import { creditedToOperator } from '../../core/episode/own-events.ts';
import type { SecretPaths } from '../../core/secrets/scrub.ts';
import { DAY, HOUR, type Range } from '../../core/time/clock.ts';
import { gapsIn, includes } from '../../core/time/ranges.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { Cursor } from '../../store/cursors.ts';
import type { Store } from '../../store/store.ts';
import type { Deps } from '../runtime/deps.ts';
import type { Target } from '../targets/targets.ts';
import type { PastStates } from './past-states.ts';
import { rebuild, wasSeen } from './rebuild.ts';
import { appliesIn, distinctIntervals, maskedAlike, type StateInterval, stateIntervalsOf } from './state-intervals.ts';
import type { Scanned, SyncJob, SyncOutcome } from './sync-jobs.ts';
import { VersionReader } from './version-reader.ts';

const FURTHEST_BACK_MS = 90 * DAY;
const MOST_EVENTS = 500;
/** Readings overlap by this much, for records that come late. */
const OVERLAP_MS = HOUR;

export interface ReadingDeps extends Deps<'store' | 'policy' | 'mask' | 'clock' | 'signal' | 'retentionMs'> {
  pastStates: PastStates;
}

/** A service as its latest scan left it. */
export interface SyncedService extends Scanned {
  target: Target;
  name: string;
  stateSince: number;
}

/** Throws a `Failure` when the CDN says nothing at all. */
export async function readRecords(
  syncJob: SyncJob,
  subject: SyncedService,
  cursor: Cursor,
  deps: ReadingDeps,
): Promise<SyncOutcome> {
  const { store, mask, clock, signal, retentionMs } = deps;
  const { target, checkedAt } = subject;
  const { account, provider } = target.connection;
  const key = serviceKey(target);
  const priority = syncJob === 'backfill' ? 'backfill' : 'watch';
  const horizon = clock.now() - Math.min(retentionMs, FURTHEST_BACK_MS);
  const due =
    syncJob === 'backfill'
      ? (cursor.backfillRange ?? { from: horizon, to: cursor.firstSeenAt })
      : { from: cursor.readUntil, to: checkedAt };
  const unread = { from: Math.max(horizon, due.from), to: due.to };
  const range = { from: Math.max(horizon, unread.from - OVERLAP_MS), to: checkedAt };

  const records = await account?.records?.(target, range.from, priority);
  const recorded = records?.events.slice(-MOST_EVENTS) ?? [];
  const observations = await store.observations.since(Math.min(range.from, recorded[0]?.at ?? range.from), key);
  const scans = observations.filter(({ isReconstructed }) => !isReconstructed);
  const watched = scans.filter(({ health }) => health !== 'unknown');
  const gaps = gapsIn(unread, scans);

  const past = await pastOf(subject, gaps, deps);
  const service = { ...target, resources: maskedAlike(target.resources, past.secrets, mask) };
  const reader = new VersionReader(account?.versions, service, priority, signal);
  const events = await reader.withChanges(await withWhatIsKnown(store, key, recorded, watched, checkedAt));
  const hasUnseenTime = gaps.length > 0 || hasUnseenVersion(events, range, watched);
  const intervals = hasUnseenTime ? await reader.servedIntervals(range, events, past.stateIntervals) : [];
  signal.throwIfAborted();

  await store.transaction(async (store) => {
    const latest = await store.services.get(key);
    if (!latest) return;
    // The mask may have widened while the CDN was being read.
    const secrets = latest.secretPaths;
    const scrubbed = (event: ServiceEvent): ServiceEvent => scrubEvent(event, secrets, mask);
    await store.events.save(key, events.filter(({ at }) => at >= clock.now() - retentionMs).map(scrubbed));
    for (const gap of gaps) {
      const applies = appliesIn(gap, past.stateIntervals, provider, mask);
      // The scan after a gap notes all of its applies as one.
      const noted = (await store.events.between(key, { ...gap, from: gap.from + 1 })).filter(isAboutState);
      if (noted.length > 0 && (!applies.isWhole || applies.events.length <= 1)) continue;
      await store.events.remove(key, noted);
      await store.events.save(key, applies.events.map(scrubbed));
    }
    await rebuild(store, { present: latest.report, intervals, gaps, watched, secrets, mask });
  });
  await assignCauses(store, key, range.from, reader);

  const notes = [...(records?.notes ?? []), ...reader.failures, ...(past.hasFailed ? [] : past.notes)];
  return {
    isComplete: reader.failures.length === 0,
    notes: unique(notes),
    versions: records?.versions,
    withoutStates: past.hasFailed ? { ...unread, notes: past.notes } : undefined,
  };
}

/** The backend is asked only about gaps from before state took its present form. */
async function pastOf(
  { target, name, stateSince }: SyncedService,
  [gap]: readonly Range[],
  { pastStates, policy, mask }: ReadingDeps,
): Promise<{ stateIntervals: StateInterval[]; secrets: SecretPaths; notes: string[]; hasFailed: boolean }> {
  const stateNames = unique(target.resources.map(({ stateName }) => stateName));
  const isNeeded = gap && gap.from < stateSince;
  const histories = isNeeded ? await Promise.all(stateNames.map((one) => pastStates.since(gap.from, one))) : [];
  const isUnreadable = target.resources.some(({ fault }) => fault);
  const present = { at: stateSince, resources: isUnreadable ? undefined : target.resources };
  const earlier = stateIntervalsOf(target, name, histories, policy).filter(({ at }) => at < stateSince);
  return {
    ...distinctIntervals([...earlier, present], mask),
    notes: histories.flatMap(({ notes }) => notes),
    hasFailed: histories.some(({ hasFailed }) => hasFailed),
  };
}

/** Adds what an earlier reading found, whose repair it was, and whether Driftline was watching. */
async function withWhatIsKnown(
  store: Store,
  key: string,
  events: readonly ServiceEvent[],
  watched: readonly Observation[],
  checkedAt: number,
): Promise<ServiceEvent[]> {
  const from = events[0]?.at ?? checkedAt;
  const stored = new Map((await store.events.since(key, from)).map((event) => [event.id, event]));
  const repairs = await store.repairs.confirmedSince(from - OVERLAP_MS, key);
  // Once a refresh has copied a note into state it looks like an apply's, so the problems that it explained vouch for it.
  const explained = (await store.episodes.since(from, key)).filter(({ outcome }) => outcome !== 'applied');
  const notes = new Map(explained.flatMap(({ cause }) => (cause?.note ? [[cause.at, cause.note] as const] : [])));
  return events.map((event) => {
    const { changes, by } = stored.get(event.id) ?? {};
    const note = event.note ?? (event.kind === 'activation' ? notes.get(event.at) : undefined);
    const wasWatching = event.at >= checkedAt || watched.some((observation) => includes(observation, event.at));
    return creditedToOperator(
      { ...event, changes, by: event.by ?? by, note, ...(!wasWatching && { isReconstructed: true }) },
      repairs,
    );
  });
}

function hasUnseenVersion(events: readonly ServiceEvent[], range: Range, watched: readonly Observation[]): boolean {
  const switches = events.filter((event) => isAboutVersions(event) && includes(range, event.at));
  return switches.some((event, index) => {
    const to = switches[index + 1]?.at;
    return to !== undefined && !wasSeen({ from: event.at, to, event }, watched);
  });
}

/** Sets the cause of each episode that is open or ended since `from`. A record that came late can correct one. */
async function assignCauses(store: Store, key: string, from: number, reader: VersionReader): Promise<void> {
  const events = await store.events.since(key);
  for (const episode of await store.episodes.since(from, key)) {
    const isSettled = episode.cause && (episode.cameBetween?.to ?? 0) < from;
    const event = isSettled ? undefined : eventBehind(episode, events);
    const cause = event && (await reader.causeIn(event));
    if (!cause || canonicalJson(cause) === canonicalJson(episode.cause ?? null)) continue;
    await store.transaction(async ({ episodes }) => {
      // A scan may have moved it on meanwhile, even to another value.
      const latest = (await episodes.get(episode.id))?.episode;
      if (latest && latest.cameBetween?.to === episode.cameBetween?.to)
        await episodes.save(key, [{ ...latest, cause }]);
    });
  }
}

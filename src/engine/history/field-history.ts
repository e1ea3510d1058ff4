// One field's past: what the CDN's versions record of it, and for the rest what moved from one scan to the next.
import type { FieldChange, FieldHistory, FieldQuery } from '../../api/served.ts';
import { unique } from '../../core/collections.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { isAlike } from '../../core/diff/unapplied.ts';
import { CLOCK_SLACK_MS, eventBehind, isAboutVersions } from '../../core/episode/cause.ts';
import type { Episode } from '../../core/episode/episode.ts';
import type { ServiceEvent } from '../../core/episode/event.ts';
import { isAboutState } from '../../core/episode/event.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { count } from '../../core/text/words.ts';
import { includes } from '../../core/time/ranges.ts';
import { isWithin, valueAt } from '../../core/value/value.ts';
import { refuseUnwatched } from '../refusal.ts';
import { connectionOf } from '../scan/connections.ts';
import { changesAt, type Move, movesBetweenScans } from './field-moves.ts';
import type { TimelineDeps } from './timeline.ts';

/** Each has a report to parse. */
const MOST_OBSERVATIONS = 300;
const MOST_CHANGES = 100;

export async function fieldHistory(
  { store, connections }: TimelineDeps,
  service: ServiceRef,
  field: FieldQuery,
): Promise<FieldHistory> {
  const key = serviceKey(service);
  const { report } = (await store.services.get(key)) ?? refuseUnwatched();
  const longestGapMs = connectionOf(connections, report)?.scanStatus.staleAfterMs ?? 0;
  const events = await store.events.since(key);
  const scans = await store.observations.latestScans(key, MOST_OBSERVATIONS);
  const scannedSince = scans[0]?.observation.from;
  const authors = authorsOfVersions(await store.episodes.since(0, key));
  const repairs = await store.repairs.confirmedSince(scannedSince ?? 0, key);

  const recorded = events.flatMap((event) => {
    const differences = changesAt(field, event.changes ?? []);
    return differences.length > 0 ? { event, differences } : [];
  });
  const isRecorded = ({ since, to }: Move): boolean =>
    recorded.some(
      ({ event }) =>
        !isAboutState(event) && includes({ from: since - CLOCK_SLACK_MS, to: to + CLOCK_SLACK_MS }, event.at),
    );
  const seen = movesBetweenScans(field, scans, events, longestGapMs)
    .filter((move) => !isRecorded(move))
    .map((move) => ({ move, event: eventOf(move, field, events) }));
  const explained = new Set([...recorded, ...seen].map(({ event }) => event));
  const unexplained = events.filter((event) => !explained.has(event) && isEditOf(field, event));

  const changes = [
    ...recorded.map(({ event, differences }) => changeBy(event, differences, authors)),
    ...seen.map(({ move, event }) =>
      event ? changeBy(event, move.differences, authors) : changeSeen(move, field, repairs),
    ),
    ...unexplained.map((event) => changeBy(event, [], authors)),
  ].sort((a, b) => b.at - a.at);
  const unread = events
    .filter(isAboutVersions)
    .slice(1)
    .filter(({ kind, changes }) => kind !== 'deactivation' && !changes);
  const { recent, backfill } = (await store.cursors.get(key)) ?? {};
  const notes = [
    ...(changes.length > MOST_CHANGES ? [`These are the latest ${MOST_CHANGES} of ${changes.length} changes.`] : []),
    ...(unread.length > 0 ? [`What ${count(unread.length, 'activation')} changed was not read.`] : []),
    ...(recent?.notes ?? []),
    ...(backfill?.notes ?? []),
  ];
  return { path: field.path, changes: changes.slice(0, MOST_CHANGES), scannedSince, notes: unique(notes) };
}

function eventOf(
  { from, to, differences }: Move,
  { resource }: FieldQuery,
  events: readonly ServiceEvent[],
): ServiceEvent | undefined {
  const [event, ...others] = unique(
    differences.map((one) =>
      eventBehind({ resource, problem: { ...one, type: 'difference' }, cameBetween: { from, to } }, events),
    ),
  );
  return others.length === 0 ? event : undefined;
}

/** An edit that names only its resource may have touched any field, and so counts for the whole alone. */
function isEditOf(field: FieldQuery, { kind, resource, path = [] }: ServiceEvent): boolean {
  return kind === 'edit' && resource === field.resource && isWithin(path, field.path);
}

/** A problem's cause names who wrote a version, where its event has only who activated it. */
function authorsOfVersions(episodes: readonly Episode[]): Map<string, string> {
  return new Map(
    episodes.flatMap(({ cause }) => (cause?.version && cause.by ? [[`${cause.version} ${cause.at}`, cause.by]] : [])),
  );
}

function changeBy(event: ServiceEvent, differences: Difference[], authors: ReadonlyMap<string, string>): FieldChange {
  const { at, summary, note, version } = event;
  return {
    at,
    side: isAboutState(event) ? 'state' : 'live',
    summary,
    by: authors.get(`${version} ${at}`) ?? event.by ?? event.writtenBy,
    note,
    differences,
  };
}

function changeSeen({ from, to, differences }: Move, field: FieldQuery, repairs: readonly Repair[]): FieldChange {
  const repair = repairs.find(
    ({ status, confirmedAt = 0, endedAt = to, plan }) =>
      status === 'succeeded' &&
      confirmedAt <= to &&
      endedAt >= from &&
      plan.changes.some(
        ({ resource = field.resource, path, to: written }) =>
          resource === field.resource &&
          differences.some(
            (one) => isWithin(one.path, path) && isAlike(valueAt(written, ...one.path.slice(path.length)), one.live),
          ),
      ),
  );
  const change = { at: to, isFirstSeen: true, side: 'live' as const, differences };
  return repair
    ? { ...change, summary: 'Repaired with Driftline', by: repair.confirmedBy, note: repair.reason }
    : { ...change, summary: 'Changed on the CDN' };
}

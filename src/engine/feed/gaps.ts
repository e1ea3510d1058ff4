// Why a period may have had changes that the feed does not list.

import type { FeedGap } from '../../api/feed.ts';
import { groupBy, unique } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { isReported } from '../../core/reported/reported.ts';
import { firstAndOthers, utcMinute } from '../../core/text/words.ts';
import { DAY, type Range } from '../../core/time/clock.ts';
import type { Cursor } from '../../store/cursors.ts';
import type { StoredService } from '../../store/services.ts';
import type { Deps } from '../runtime/deps.ts';
import { connectionOf } from '../scan/connections.ts';
import { faultsOf, type StateSet } from '../states/state-set.ts';

const MOST_NAMED = 10;
const MOST_REASONS = 5;

const BEFORE_WATCHING = 'Of the time before, only what the CDN and the state backend still had on record is listed.';
const NOT_SCANNED =
  'No scan could read them at the end of this period, so a change from before then may be missing, or listed later.';
const BEING_READ = 'Their history has not been read yet, so changes and authors may still appear.';
const OTHER_REASONS = 'Their history could not be read in full, for other reasons. Each service’s page says why.';

export async function gapsOf(
  { store, connections, clock, retentionMs }: Deps<'store' | 'connections' | 'clock' | 'retentionMs'>,
  services: readonly StoredService[],
  { from, to }: Range,
): Promise<FeedGap[]> {
  const cursors = await store.cursors.all();
  const unscanned = new Set(await store.fleetRecords.unscannedAt(to));
  // What plans report is never scanned, and has no records to read.
  const all = services
    .filter(({ report }) => !isReported(report))
    .map((service) => ({ ...service, cursor: cursors.get(serviceKey(service.report)) }));
  const firstSeenAt = ({ cursor, checkedAt }: (typeof all)[number]): number => cursor?.firstSeenAt ?? checkedAt;

  const late = all.filter((service) => firstSeenAt(service) > from);
  const starts = late.map(firstSeenAt).sort((a, b) => a - b);
  const began = unique([starts[0] ?? from, starts.at(-1) ?? from].map(utcMinute));
  const blind = all.filter((service) => {
    const { report, lastGoodAt = 0 } = service;
    const slackMs = connectionOf(connections, report)?.scanStatus.staleAfterMs ?? 0;
    const isUnread = lastGoodAt < to && report.resources.some(({ status }) => status === 'unknown');
    return firstSeenAt(service) <= to && (isUnread || lastGoodAt + slackMs < to || unscanned.has(serviceKey(report)));
  });
  const unfinished = all.filter(({ cursor }) => !cursor || awaitsBackfill(cursor, from));
  const faults = all.flatMap((service) => notesOn(service.cursor, from).map((note) => ({ note, service })));
  const reasons = [...groupBy(faults, ({ note }) => note).values()].sort((a, b) => b.length - a.length);
  const servicesOf = (found: typeof faults): StoredService[] => unique(found.map(({ service }) => service));

  const keptFrom = clock.now() - retentionMs;
  const kept = `History is kept for ${Math.round(retentionMs / DAY)} days, so nothing before ${utcMinute(keptFrom)} is known.`;
  const watching = `Driftline began watching them ${began.length > 1 ? 'between' : 'on'} ${began.join(' and ')}.`;
  return [
    ...(from < keptFrom ? [aboutAll('not-kept', kept)] : []),
    ...about(blind, 'not-scanned', NOT_SCANNED),
    ...reasons.slice(0, MOST_REASONS).flatMap((found) => about(servicesOf(found), 'not-read', found[0]?.note ?? '')),
    ...about(servicesOf(reasons.slice(MOST_REASONS).flat()), 'not-read', OTHER_REASONS),
    ...about(unfinished, 'being-read', BEING_READ),
    ...about(late, 'not-watched', `${watching} ${BEFORE_WATCHING}`),
  ];
}

/** A state that has never been read has no service to stand for it. */
export function unreadStates(stateSet: StateSet | undefined): FeedGap[] {
  const names = stateSet ? faultsOf(stateSet).map(({ name }) => name) : [];
  const message = `Sources reports a fault with ${firstAndOthers(names, 'source')}, so services may be left out.`;
  return names.length > 0 ? [aboutAll('not-read', message)] : [];
}

function awaitsBackfill({ isBackfilled, backfill, firstSeenAt }: Cursor, from: number): boolean {
  return !isBackfilled && backfill.failures === 0 && from < firstSeenAt;
}

function notesOn(cursor: Cursor | undefined, from: number): string[] {
  if (!cursor) return [];
  const { recent, backfill, firstSeenAt, unreadContents = {} } = cursor;
  return unique([...recent.notes, ...(from < firstSeenAt ? backfill.notes : []), ...Object.values(unreadContents)]);
}

export function aboutAll(kind: FeedGap['kind'], message: string): FeedGap {
  return { kind, message, serviceCount: 0, services: [] };
}

function about(services: readonly StoredService[], kind: FeedGap['kind'], message: string): FeedGap[] {
  const named = services.slice(0, MOST_NAMED).map(({ report: { provider, id, name } }) => ({ provider, id, name }));
  return services.length > 0 ? [{ kind, message, serviceCount: services.length, services: named }] : [];
}

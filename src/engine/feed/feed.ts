// What changed anywhere in a period. It is drawn from the records that scans and readings left, and stores nothing.

import type { ChangeQuery, ChangeView, FeedChange, FeedQuery, FeedView } from '../../api/feed.ts';
import type { Belonging } from '../../core/belonging/belonging.ts';
import { BelongingCache } from '../../core/belonging/cache.ts';
import { authorOfAct, changesOf, factsOf, isAgainstState, samenessOf } from '../../core/change/act-facts.ts';
import type { Act } from '../../core/change/acts.ts';
import { unique } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { seenAt } from '../../core/episode/seen-at.ts';
import type { Range } from '../../core/time/clock.ts';
import { includes } from '../../core/time/ranges.ts';
import { contentHash } from '../../core/value/json.ts';
import type { RecordFilter } from '../../store/fleet-records.ts';
import { KEYS_PER_QUERY } from '../../store/queries.ts';
import { timelineSince } from '../history/timeline.ts';
import { Refusal } from '../refusal.ts';
import type { Deps } from '../runtime/deps.ts';
import { nextTurn } from '../runtime/event-loop.ts';
import type { LeaderStatus } from '../runtime/leader-status.ts';
import { rangeOf } from '../views/views.ts';
import { aboutAll, gapsOf, unreadStates } from './gaps.ts';
import { cursorAt, type Listed, newestFirst, pageOf, readCursor, type Stretch, writeCursor } from './paging.ts';
import { actsAround } from './records.ts';

/** A stretch has about this many records that may match, out of at most so many that are looked at. */
const RECORDS_READ = 100;
const RECORDS_SEARCHED = 2000;
const HASH_LENGTH = 12;
const MOST_NAMED = 3;

const NO_SERVICES = 'No service has been scanned yet, so nothing is known of this period.';

interface FeedDeps extends Deps<'store' | 'connections' | 'clock' | 'retentionMs'> {
  leaderStatus: Pick<LeaderStatus, 'stateSet'>;
}

interface Found extends Listed {
  act: Act;
  report: ServiceReport;
}

interface Search extends Pick<FeedQuery, 'kind' | 'author'> {
  period: Range;
  /** The services that are in the fleet now, by key. */
  reports: ReadonlyMap<string, ServiceReport>;
  /** Those to search, where that is not all that were ever known. */
  among?: ReadonlySet<string>;
  cdn?: string;
}

export class Feed {
  readonly #deps: FeedDeps;
  readonly #belonging = new BelongingCache();

  constructor(deps: FeedDeps) {
    this.#deps = deps;
  }

  /** `visible` has the keys of the services that the reader may see, where that is not all. */
  async page(query: FeedQuery, visible?: ReadonlySet<string>): Promise<FeedView> {
    const { store, clock } = this.#deps;
    const { cdn, label, kind, limit } = query;
    const period = rangeOf(query, clock.now());
    const all = await store.services.all();
    const belonging = this.#belonging.among(all.map(({ report }) => report));
    const isSeen = (report: ServiceRef): boolean => visible?.has(serviceKey(report)) ?? true;
    const seen = all.filter(({ report }) => isSeen(report));
    const labelsOf = (report: ServiceReport): string[] => [
      ...(report.labels ?? []),
      ...[...belonging.servicesOf(report)].filter(isSeen).flatMap(({ labels = [] }) => labels),
    ];
    const wanted = seen.filter(
      ({ report }) => (!cdn || report.provider === cdn) && (!label || labelsOf(report).includes(label)),
    );
    const reports = new Map(wanted.map(({ report }) => [serviceKey(report), report]));
    // A service that has left the fleet has no labels any more.
    const among = visible || label ? new Set(reports.keys()) : undefined;
    const search = { period, reports, among, cdn, kind, author: query.author?.toLowerCase() };

    const cursor = query.cursor ? readCursor(query.cursor) : cursorAt(period.to);
    const stretches = this.#stretches(search, Math.min(cursor.at, period.to));
    const { entries, next } = await pageOf(stretches, { from: period.from, limit, cursor });
    const changeOf = ({ act, at, report, service }: Found): FeedChange => {
      const { provider, id, name, labels = [] } = report;
      const named = { provider, id, name, labels, isRetired: !reports.has(service) || undefined };
      const shared = report.isShared ? reachOf(act, report, belonging, isSeen) : undefined;
      return { id: act.ids[0] ?? '', at, kind: act.kind, service: named, shared, ...factsOf(act, report, clock.now()) };
    };
    const page: FeedView = {
      ...period,
      entries: entries.map(([first, ...rest]) => ({ changes: [changeOf(first), ...rest.map(changeOf)] })),
      next: next && writeCursor(next),
      searchedBackTo: next?.at ?? period.from,
    };
    if (query.cursor) return page;
    const gaps = seen.length > 0 ? await gapsOf(this.#deps, wanted, period) : [aboutAll('not-watched', NO_SERVICES)];
    if (!visible) gaps.push(...unreadStates(this.#deps.leaderStatus.stateSet));
    return { ...page, gaps, labels: unique(seen.flatMap(({ report }) => report.labels ?? [])).sort() };
  }

  async change(service: ServiceRef, { change, at }: ChangeQuery): Promise<ChangeView> {
    const { store } = this.#deps;
    const key = serviceKey(service);
    const report = (await store.services.lastReports([key])).get(key);
    const act = (await actsAround(store, [key], { from: at, to: at }))
      .get(key)
      ?.find(({ ids }) => ids.includes(change));
    if (!report || !act)
      throw new Refusal('not-found', 'There is no such change. The CDN’s records may have explained it since.');
    const { observations } = await timelineSince(this.#deps, service, at);
    const last = act.stateEvents.at(-1) ?? act.events.at(-1) ?? { kind: act.kind, at: act.repair?.endedAt ?? at };
    return {
      changes: changesOf(act, report),
      isAgainstState: isAgainstState(act),
      findings: act.episodes.flatMap(({ problem }) => (problem.type === 'finding' ? [problem] : [])),
      records: [...act.events, ...act.stateEvents].map(({ at, summary }) => ({ at, summary })),
      seenAt: act.stateEvents.at(-1)?.seenAt ?? seenAt(last, observations),
    };
  }

  async *#stretches(search: Search, latest: number): AsyncGenerator<Stretch<Found>> {
    const { fleetRecords } = this.#deps.store;
    const { period, among, cdn, kind, author } = search;
    const services = among && among.size <= KEYS_PER_QUERY ? [...among] : undefined;
    const filter: RecordFilter = { services, kind, author };
    for (let to = latest; to >= period.from; ) {
      const furthest = await fleetRecords.startOfLatest(RECORDS_SEARCHED, { from: period.from, to }, services);
      const { from, services: touched } = await fleetRecords.latest(RECORDS_READ, { from: furthest, to }, filter);
      const keys = touched.filter((key) => (among?.has(key) ?? true) && (!cdn || key.startsWith(`${cdn}:`)));
      yield { from, changes: await this.#changesIn({ from, to }, keys, search) };
      to = from - 1;
      await nextTurn();
    }
  }

  async #changesIn(stretch: Range, keys: string[], { period, reports, kind, author }: Search): Promise<Found[]> {
    const { store } = this.#deps;
    const retired = await store.services.lastReports(keys.filter((key) => !reports.has(key)));
    const found = [...(await actsAround(store, keys, stretch))].flatMap(([service, acts]) => {
      const report = reports.get(service) ?? retired.get(service);
      return acts.flatMap((act): Found[] => {
        const at = act.times.findLast((time) => includes(period, time));
        if (!report || at === undefined || !includes(stretch, at) || (kind && act.kind !== kind)) return [];
        if (author && !authorOfAct(act)?.toLowerCase().includes(author)) return [];
        const rank = contentHash([service, act.ids[0]]).slice(0, HASH_LENGTH);
        return [{ at, rank, service, sameness: samenessOf(act, report)?.slice(0, HASH_LENGTH), act, report }];
      });
    });
    return found.sort(newestFirst);
  }
}

function reachOf(
  act: Act,
  report: ServiceReport,
  belonging: Belonging,
  isSeen: (service: ServiceRef) => boolean,
): FeedChange['shared'] {
  const touched = [...changesOf(act, report), ...act.episodes].map(({ resource }) => resource);
  const affected = belonging.affectedBy(report, touched.length > 0 ? touched : undefined).filter(isSeen);
  return { kind: report.kind, count: affected.length, names: affected.slice(0, MOST_NAMED).map(({ name }) => name) };
}

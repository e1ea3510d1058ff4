import type { ServiceView } from '../../api/views.ts';
import { serviceKey } from '../../core/diff/report.ts';
import { namesService } from '../../core/episode/holding.ts';
import type { Range } from '../../core/time/clock.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import type { HistorySync } from '../history/history-sync.ts';
import type { ServiceStatus } from './service-status.ts';

/** A service's report, with what happened to it in a range of time. */
export async function serviceView(
  store: Store,
  historySync: HistorySync,
  service: StoredService,
  { from, to }: Range,
): Promise<Omit<ServiceView, 'now' | keyof ServiceStatus>> {
  const key = serviceKey(service.report);
  // The latest observation is drawn on to now, so it belongs to a range that begins after it.
  const since = Math.min(from, service.checkedAt);
  const { observations, episodes, events } = await historySync.timeline(service.report, since);
  return {
    from,
    to,
    report: service.report,
    episodes: episodes.filter(({ openedAt, endedAt }) => endedAt === undefined || (openedAt <= to && endedAt >= from)),
    observations: observations.filter((observation) => observation.to >= since && observation.from <= to),
    laterObservations: observations.filter((observation) => observation.from > to),
    repairs: await store.repairs.confirmedSince(from, key),
    events: events.filter(({ at }) => at >= from && at <= to),
    history: await historySync.statusOf(service.report),
    holds: (await store.holds.inForce()).filter((hold) => namesService(hold, service.report)),
    standby: (await store.standby.all()).get(key),
  };
}

import type { ServiceView } from '../../api/views.ts';
import { type ServiceRef, serviceKey } from '../../core/diff/report.ts';
import { namesService } from '../../core/episode/holding.ts';
import type { Range } from '../../core/time/clock.ts';
import { Refusal } from '../refusal.ts';
import { standingOf } from './standing.ts';
import type { ViewContext } from './view-context.ts';

export async function serviceView(
  ref: ServiceRef,
  { from, to }: Range,
  viewContext: ViewContext,
): Promise<ServiceView> {
  const { store, now } = viewContext;
  const key = serviceKey(ref);
  const service = await store.services.get(key);
  if (!service) throw new Refusal('not-found', 'Driftline watches no such service. It may have left its state.');
  // The latest observation is drawn on to now, so it belongs to a range that begins after it.
  const since = Math.min(from, service.checkedAt);
  const { observations, episodes, events } = await viewContext.historySync.timeline(ref, since);
  return {
    now,
    from,
    to,
    ...standingOf(service, viewContext),
    report: service.report,
    episodes: episodes.filter(({ openedAt, endedAt }) => endedAt === undefined || (openedAt <= to && endedAt >= from)),
    observations: observations.filter((observation) => observation.to >= since && observation.from <= to),
    laterObservations: observations.filter((observation) => observation.from > to),
    repairs: await store.repairs.confirmedSince(from, key),
    events: events.filter(({ at }) => at >= from && at <= to),
    history: await viewContext.historySync.statusOf(ref),
    holds: (await store.holds.inForce()).filter((hold) => namesService(hold, service.report)),
    standby: (await store.standby.all()).get(key),
  };
}

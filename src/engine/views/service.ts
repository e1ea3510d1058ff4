import type { ServiceView } from '../../api/views.ts';
import { type ServiceRef, serviceKey } from '../../core/diff/report.ts';
import { namesService } from '../../core/episode/holding.ts';
import type { Range } from '../../core/time/clock.ts';
import { Refusal } from '../refusal.ts';
import { standingOf } from './standing.ts';
import type { Viewpoint } from './view-context.ts';

export async function serviceView(ref: ServiceRef, { from, to }: Range, viewpoint: Viewpoint): Promise<ServiceView> {
  const { store, now } = viewpoint;
  const key = serviceKey(ref);
  const service = await store.services.get(key);
  if (!service) throw new Refusal('not-found', 'Driftline watches no such service. It may have left its state.');
  // The latest observation is drawn on to now, so it belongs to a range that begins after it.
  const since = Math.min(from, service.checkedAt);
  const { observations, episodes, events } = await viewpoint.historian.timeline(ref, since);
  return {
    now,
    from,
    to,
    ...standingOf(service, viewpoint),
    report: service.report,
    episodes: episodes.filter(({ openedAt, endedAt }) => endedAt === undefined || (openedAt <= to && endedAt >= from)),
    observations: observations.filter((observation) => observation.to >= since && observation.from <= to),
    laterObservations: observations.filter((observation) => observation.from > to),
    repairs: await store.repairs.confirmedSince(from, key),
    events: events.filter(({ at }) => at >= from && at <= to),
    history: await viewpoint.historian.statusOf(ref),
    holds: (await store.holds.inForce()).filter((hold) => namesService(hold, service.report)),
    standby: (await store.standby.all()).get(key),
  };
}

import type { ServiceView } from '../../api/views.ts';
import type { Range } from '../../core/clock.ts';
import { Episode, Observation } from '../../core/episode.ts';
import { namesService } from '../../core/holding.ts';
import { type ServiceRef, serviceKey } from '../../core/report.ts';
import { withUnseen } from '../../core/unseen.ts';
import { Refusal } from '../refusal.ts';
import { standingOf } from './standing.ts';
import type { Viewpoint } from './viewpoint.ts';

export async function serviceView(ref: ServiceRef, { from, to }: Range, viewpoint: Viewpoint): Promise<ServiceView> {
  const { store, now } = viewpoint;
  const key = serviceKey(ref);
  const service = await store.services.get(key);
  if (!service) throw new Refusal('not-found', 'Driftline watches no such service. It may have left its state.');
  const episodes = await store.episodes.since(from, key);
  const observations = await store.observations.since(from, key);
  return {
    now,
    from,
    to,
    ...standingOf(service, viewpoint),
    report: service.report,
    episodes: Episode.array().parse(
      episodes.filter(({ openedAt, endedAt }) => openedAt <= to || endedAt === undefined),
    ),
    observations: Observation.array().parse(
      withUnseen(observations, episodes).filter((observation) => observation.from <= to),
    ),
    repairs: await store.repairs.confirmedSince(from, key),
    events: await store.events.between(key, { from, to }),
    history: await viewpoint.historian.statusOf(ref),
    holds: (await store.holds.inForce()).filter((hold) => namesService(hold, service.report)),
    standby: (await store.standby.all()).get(key),
  };
}

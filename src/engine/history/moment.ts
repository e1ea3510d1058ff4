import type { MomentView } from '../../api/history.ts';
import { Episode } from '../../core/episode.ts';
import { type ServiceRef, serviceKey } from '../../core/report.ts';
import type { Store } from '../../store/store.ts';
import { Refusal } from '../refusal.ts';

/** A service as it was at one instant. Nothing is said about time that no read covers. */
export async function momentOf(store: Store, service: ServiceRef, at: number): Promise<MomentView> {
  const key = serviceKey(service);
  const found = await store.observations.at(key, at);
  const isKnown = found !== undefined && found.observation.health !== 'unknown';
  const reads = isKnown ? {} : await store.observations.goodReadsAround(key, at);
  if (!found && (reads.readBefore ?? reads.readAfter) === undefined && !(await store.services.get(key)))
    throw new Refusal('not-found', 'Driftline has no history of such a service.');
  const episodes = (await store.episodes.since(at + 1, key)).filter(({ openedAt }) => openedAt <= at);
  return { at, ...found, ...reads, episodes: Episode.array().parse(episodes) };
}

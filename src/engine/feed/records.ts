import { ACT_REACH_MS, type Act, actsIn } from '../../core/change/acts.ts';
import { groupBy } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceEvent } from '../../core/episode/event.ts';
import type { Range } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';

/** By service. Those that have an instant in `range` are whole, and the rest may not be. */
export async function actsAround(store: Store, services: readonly string[], range: Range): Promise<Map<string, Act[]>> {
  const reach = { from: range.from - ACT_REACH_MS, to: range.to + ACT_REACH_MS };
  const events = groupBy(await store.fleetRecords.events(services, reach), ({ service }) => service);
  const episodes = groupBy(await store.episodes.since(reach.from, services), ({ service }) => service);
  const repairs = groupBy(await store.fleetRecords.repairs(services, reach), ({ service }) => serviceKey(service));
  const acts = new Map<string, Act[]>();
  for (const key of services) {
    const own = { episodes: episodes.get(key) ?? [], repairs: repairs.get(key) ?? [] };
    // A repair that waits for a person can have writes that lie days apart.
    const from = Math.min(reach.from, ...own.repairs.map(({ preparedAt }) => preparedAt));
    const to = Math.max(reach.to, ...own.repairs.map(({ endedAt = Number.MAX_SAFE_INTEGER }) => endedAt));
    const near: ServiceEvent[] | undefined =
      from < reach.from || to > reach.to ? await store.events.between(key, { from, to }) : events.get(key);
    acts.set(key, actsIn({ ...own, events: near ?? [] }));
  }
  return acts;
}

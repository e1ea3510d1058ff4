import type { Difference } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/report.ts';
import { chained } from '../../core/episode/changes.ts';
import { keyCheckOf, type Mask } from '../../core/secrets/mask.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { hashOf, isAboutState, stateChanges } from '../history/state-changes.ts';

/** By resource key: how its state has moved since the CDN was last read for it. */
export async function stateMovesSince(
  store: Store,
  { report, lastGoodAt = 0 }: StoredService,
  resources: readonly Resource[],
  { provider, mask }: { provider: Provider; mask: Mask },
): Promise<Map<string, Difference[]>> {
  const key = serviceKey(report);
  const noted = await store.cursors.state(key);
  const isComparable = noted && noted.hash !== hashOf(resources) && noted.keyCheck === keyCheckOf(mask);
  // A resource that comes with a state of its own has not moved: Driftline has only just been shown it.
  const watched = new Set(report.resources.map(({ stateName }) => stateName));
  const readable = resources.filter(({ fault, stateName }) => !fault && watched.has(stateName));
  const latest = isComparable ? stateChanges(noted.resources, readable, provider, mask) : [];

  const unread = new Set(report.resources.filter(({ status }) => status === 'unknown').map(({ key }) => key));
  const events = unread.size > 0 ? await store.events.since(key, lastGoodAt + 1) : [];
  const meanwhile = events
    .filter(isAboutState)
    .flatMap(({ changes = [] }) => changes.filter(({ resource }) => unread.has(resource)));
  const moves = meanwhile.length > 0 ? chained([...meanwhile, ...latest]) : latest;
  return new Map(moves.map(({ resource, differences }) => [resource, differences]));
}

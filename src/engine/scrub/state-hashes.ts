import { contentHash } from '../../core/json.ts';
import type { Store } from '../../store/store.ts';

/** An open episode tells by a hash whether its state has moved, and masking a state is no move. */
export async function keepingStateHashes<T>(store: Store, service: string, masking: () => Promise<T>): Promise<T> {
  const before = await hashesByResource(store, service);
  const result = await masking();
  const after = await hashesByResource(store, service);
  const rehashed = (await store.episodes.open(service))
    .filter(({ resource, stateHash }) => stateHash === before.get(resource) && stateHash !== after.get(resource))
    .map((episode) => ({ ...episode, stateHash: after.get(episode.resource) }));
  await store.episodes.save(service, rehashed);
  return result;
}

async function hashesByResource(store: Store, service: string): Promise<Map<string, string>> {
  const { resources = [] } = (await store.bookmarks.state(service)) ?? {};
  return new Map(resources.map(({ key, fields }) => [key, contentHash(fields)]));
}

import { eventBehind } from '../../core/episode/cause.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { Store } from '../../store/store.ts';
import type { VersionReader } from './version-reader.ts';

/** Sets the cause of each episode that is open or ended since `from`. A record that came late can correct one. */
export async function assignCauses(store: Store, key: string, from: number, reader: VersionReader): Promise<void> {
  const events = await store.events.since(key);
  for (const episode of await store.episodes.since(from, key)) {
    const isSettled = episode.cause && (episode.cameBetween?.to ?? 0) < from;
    const event = isSettled ? undefined : eventBehind(episode, events);
    const cause = event && (await reader.causeIn(event));
    if (!cause || canonicalJson(cause) === canonicalJson(episode.cause ?? null)) continue;
    await store.transaction(async ({ episodes }) => {
      // A scan may have moved it on meanwhile, even to another value.
      const latest = (await episodes.get(episode.id))?.episode;
      if (latest && latest.cameBetween?.to === episode.cameBetween?.to)
        await episodes.save(key, [{ ...latest, cause }]);
    });
  }
}

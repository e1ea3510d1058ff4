import { groupBy } from '../../core/collections.ts';
import { authorOf } from '../../core/episode/episode.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import type { HistorySync } from '../history/history-sync.ts';

const LONGEST_WAIT_MS = 20 * SECOND;

/** Who did it is read just after the scan that saw it, and is worth a short wait. An outage never waits. */
export async function awaitingAuthors(store: Store, historySync: HistorySync, now: number): Promise<Set<string>> {
  const fresh = (await store.episodes.open()).filter(
    (episode) => now - episode.openedAt < LONGEST_WAIT_MS && episode.severity !== 'critical' && !authorOf(episode),
  );
  const ids = new Set<string>();
  for (const [key, episodes] of groupBy(fresh, ({ service }) => service)) {
    const report = (await store.services.get(key))?.report;
    if (report && (await historySync.statusOf(report)).isReading) for (const { id } of episodes) ids.add(id);
  }
  return ids;
}

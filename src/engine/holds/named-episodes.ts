import { unique } from '../../core/collections.ts';
import { worstFirst } from '../../core/diff/severity.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { termInSentence } from '../../core/text/terms.ts';
import type { Store } from '../../store/store.ts';
import { Refusal } from '../refusal.ts';

interface NamedEpisodes {
  service: string;
  /** Worst first. */
  episodes: [Episode, ...Episode[]];
  /** All that are open in their service. */
  open: Episode[];
}

/** The caller's role was checked on the service of the first, so an episode of any other is as good as unknown. */
export async function requireOpenEpisodes(store: Store, ids: readonly string[]): Promise<NamedEpisodes> {
  const { service } = (await store.episodes.get(ids[0] ?? '')) ?? refuseUnknown();
  const open = await store.episodes.open(service);
  const byId = new Map<string, Episode>(open.map(({ service: _, ...episode }) => [episode.id, episode]));
  const absent = ids.find((id) => !byId.has(id));
  if (absent !== undefined) {
    const ended = await store.episodes.get(absent);
    if (ended?.service !== service) refuseUnknown();
    const which = ids.length > 1 ? 'Nothing was done: one of these problems' : 'This problem';
    const { outcome } = ended.episode;
    const how = outcome === 'retired' ? termInSentence(outcome) : outcome;
    throw new Refusal('conflict', `${which} has ended already, as ${how}.`);
  }
  const [worst, ...rest] = unique(ids)
    .flatMap((id) => byId.get(id) ?? [])
    .sort(worstFirst);
  return { service, episodes: [worst ?? refuseUnknown(), ...rest], open };
}

export function refuseUnknown(): never {
  throw new Refusal('not-found', 'There is no such problem.');
}

export function andMore(first: string, more: number): string {
  return more > 0 ? `${first}, and ${more.toLocaleString('en')} more` : first;
}

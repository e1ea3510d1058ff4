import type { ServiceView } from '../../../api/views.ts';
import type { Episode } from '../../../core/episode/episode.ts';

export function openEpisodes({ episodes }: ServiceView): Map<string, Episode> {
  return new Map(episodes.filter(({ endedAt }) => endedAt === undefined).map((episode) => [episode.subject, episode]));
}

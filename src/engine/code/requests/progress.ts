// What has become of the differences that a request keeps, by the store alone.
import type { FollowedRequest } from '../../../core/code/request.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { count } from '../../../core/text/words.ts';
import { DAY } from '../../../core/time/clock.ts';
import type { Store } from '../../../store/store.ts';
import { pinHash } from '../../holds/cover.ts';
import { digestOf } from './draft.ts';
import { DAYS_HELD_MERGED, DAYS_HELD_OPEN } from './hold.ts';

export type Progress = Pick<FollowedRequest, 'status' | 'warning'>;
/** `gone`: live went back. `untold`: it is no longer compared. */
type Fate = 'waiting' | 'changed' | 'applied' | 'gone' | 'untold';

export async function progressOfKeep(
  store: Store,
  request: FollowedRequest,
  now: number,
  mask: Mask,
): Promise<Progress> {
  const fates = await fatesOf(store, request, mask);
  const [changed = 0, gone = 0] = ['changed', 'gone'].map((fate) => fates.filter((one) => one === fate).length);
  const isMerged = request.status === 'merged';
  const next = isMerged ? 'The next apply' : 'Merging and applying it';
  const remedy = isMerged ? '' : ' Ask again to update it, or close it.';
  const warning =
    (changed > 0 && `Live has changed again in ${count(changed, 'place')}. ${next} would undo that.${remedy}`) ||
    (gone > 0 && `Live has gone back in ${count(gone, 'place')}. ${next} would bring the change back.${remedy}`) ||
    undefined;
  if (isMerged && !fates.includes('waiting') && changed === 0)
    return { status: fates.includes('applied') ? 'applied' : 'lapsed', warning };
  return { status: request.status, warning: warning ?? overdue(request, now) };
}

export function progressOfImport(request: FollowedRequest, isManaged: boolean, now: number): Progress {
  const { status } = request;
  if (!isManaged) return { status, warning: overdue(request, now) };
  return status === 'merged' ? { status: 'applied' } : { status, warning: 'A state holds this object already.' };
}

function overdue({ mergedAt, askedAt }: FollowedRequest, now: number): string | undefined {
  if (mergedAt === undefined)
    return now - askedAt >= DAYS_HELD_OPEN * DAY
      ? `It has waited over ${DAYS_HELD_OPEN} days to be merged.`
      : undefined;
  return now - mergedAt >= DAYS_HELD_MERGED * DAY
    ? `It was merged over ${DAYS_HELD_MERGED} days ago, and has not been applied.`
    : undefined;
}

async function fatesOf(store: Store, { service, kept, openedAt }: FollowedRequest, mask: Mask): Promise<Fate[]> {
  const episodes = new Map((await store.episodes.since(openedAt, service)).map((one) => [one.id, one]));
  const resources = (await store.services.get(service))?.report.resources;
  const isUnread = resources?.some(({ status }) => status === 'unknown');
  const differing = new Set(
    resources?.flatMap(({ key, differences, absorbed, aheadOfState }) =>
      [...differences, ...absorbed, ...aheadOfState].map((one) => digestOf(subjectOf(key, one), mask)),
    ),
  );
  const reopened = new Map(
    [...episodes.values()].flatMap((one) => (one.endedAt === undefined ? [[digestOf(one.subject, mask), one]] : [])),
  );
  return kept.map(({ place, episode: id, value }) => {
    if (id === undefined) return !resources ? 'untold' : isUnread || differing.has(place) ? 'waiting' : 'applied';
    const own = episodes.get(id);
    return fateOf(own?.outcome === 'applied' ? own : (reopened.get(place) ?? own), value, mask);
  });
}

function fateOf(episode: Episode | undefined, value: string | undefined, mask: Mask): Fate {
  if (!episode) return 'untold';
  if (episode.endedAt === undefined) return pinHash(episode, mask) === value ? 'waiting' : 'changed';
  // A resource that was gone has left state too.
  if (episode.outcome === 'retired') return episode.problem.type === 'finding' ? 'applied' : 'untold';
  return episode.outcome === 'applied' || episode.outcome === 'accepted' ? 'applied' : 'gone';
}

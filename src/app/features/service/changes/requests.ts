import type { ServiceView } from '../../../../api/views.ts';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { FollowedRequest } from '../../../../core/code/request.ts';

/**
 * Those that keep part of a change and are still followed, or else the latest that came to nothing. It goes by
 * episodes, since a later change of the same field is no business of an earlier request. `requests` are newest first.
 */
export function requestsOf(
  { subjects }: OpenChange,
  { episodes }: ServiceView,
  requests: readonly FollowedRequest[],
): FollowedRequest[] {
  if (requests.length === 0) return [];
  const own = new Set(subjects);
  const open = new Set(episodes.filter((one) => one.endedAt === undefined && own.has(one.subject)).map(({ id }) => id));
  const related = requests.filter(({ kept }) => kept.some(({ episode }) => episode !== undefined && open.has(episode)));
  const followed = related.filter(({ endedAt }) => endedAt === undefined);
  return followed.length > 0 ? followed : related.filter(({ status }) => status !== 'applied').slice(0, 1);
}

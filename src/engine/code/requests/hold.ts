// The hold that a request is the reason for.
import { type FollowedRequest, nameOfRequest } from '../../../core/code/request.ts';
import { breaksBehind, subjectAt } from '../../../core/diff/hostnames.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import type { Hold } from '../../../core/episode/hold.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { count, utcMinute } from '../../../core/text/words.ts';
import { DAY } from '../../../core/time/clock.ts';
import type { Store } from '../../../store/store.ts';
import { endHold, isInForce, pinHash } from '../../holds/cover.ts';
import { behind } from '../../holds/draft.ts';

/** Until it is merged any apply undoes the live value, so a forgotten request must speak up again. */
export const DAYS_HELD_OPEN = 14;
export const DAYS_HELD_MERGED = 7;

/** Those of a service's open episodes that a request keeps at their present value, but for an outage and its causes. */
export function holdable(kept: FollowedRequest['kept'], open: readonly Episode[], mask: Mask): Episode[] {
  const values = new Map(kept.map(({ episode, value }) => [episode, value]));
  const critical = open.filter(({ problem }) => problem.severity === 'critical');
  const breaks = critical.flatMap(({ problem }) => breaksBehind(problem) ?? []).map(subjectAt);
  const outages = new Set([...breaks, ...critical.map(({ subject }) => subject), ...(behind(critical, open) ?? [])]);
  return open.filter(
    (one) => values.has(one.id) && values.get(one.id) === pinHash(one, mask) && !outages.has(one.subject),
  );
}

/** Places the hold, or renews the one that is in force. Answers with the id of its latest. */
export async function holdFor(
  store: Store,
  request: FollowedRequest,
  now: number,
  mask: Mask,
): Promise<string | undefined> {
  const { service, url, askedBy: actor } = request;
  const episodes = holdable(request.kept, await store.episodes.open(service), mask);
  if (episodes.length === 0 || !url) return request.hold;
  const earlier = await holdOf(store, request);
  const name = nameOfRequest(request);
  const until = now + DAYS_HELD_OPEN * DAY;
  const hold: Hold = {
    id: earlier && isInForce(earlier, now) ? earlier.id : crypto.randomUUID(),
    service,
    services: [service],
    // With no path and no subject it covers its pins alone, and none of them once it is critical.
    path: [],
    pins: episodes.map((episode) => ({ service, subject: episode.subject, hash: pinHash(episode, mask) })),
    summary: `${count(episodes.length, 'difference')} in ${name}`,
    owner: actor,
    reason: `Kept by ${name} in ${request.repository}${request.reason ? `: ${request.reason}` : ''}`,
    request: { name, url },
    until,
    placedAt: now,
    placedBy: actor,
  };
  await store.holds.save(hold);
  const summary = `${hold.summary}, for ${actor}, until it is applied or ${utcMinute(until)}`;
  await store.audit.append({ at: now, actor, action: 'hold.placed', service, summary, reason: hold.reason });
  return hold.id;
}

/** After a merge or a close. A hold that has ended, by hand or otherwise, never comes back. */
export async function followWithHold(store: Store, request: FollowedRequest, now: number): Promise<void> {
  const hold = await holdOf(store, request);
  if (!hold || !isInForce(hold, now)) return;
  if (request.status === 'closed') await endHold(store, hold, 'closed', { now });
  if (request.status === 'merged') await store.holds.save({ ...hold, until: now + DAYS_HELD_MERGED * DAY });
}

async function holdOf({ holds }: Store, { hold }: FollowedRequest): Promise<Hold | undefined> {
  return hold === undefined ? undefined : holds.get(hold);
}

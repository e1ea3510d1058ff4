import type { HoldRequest } from '../../api/holds.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import type { Hold } from '../../core/episode/hold.ts';
import { covers, namesService } from '../../core/episode/holding.ts';
import { HOLD_TOO_LONG, LONGEST_HOLD_DAYS } from '../../core/limits.ts';
import { takingBack } from '../../core/repair/change.ts';
import { placesOf, touchedAmong } from '../../core/repair/off-limits.ts';
import { credentialsIn } from '../../core/secrets/credentials.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { DAY } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import { Refusal } from '../refusal.ts';
import { pinHash } from './cover.ts';

type Scope = Pick<Hold, 'service' | 'path' | 'subject' | 'behind' | 'isShortOfOutage' | 'summary'>;

/** The hold that a request asks for. One that could never cover anything is refused, since it would only mislead. */
export async function draftHold(
  store: Store,
  request: HoldRequest,
  { actor, now, mask }: { actor: string; now: number; mask: Mask },
): Promise<Hold> {
  const { owner = actor, reason, until } = request;
  if (until !== 'change' && until <= now) throw new Refusal('invalid', 'A hold must end in the future.');
  if (until !== 'change' && until > now + LONGEST_HOLD_DAYS * DAY) throw new Refusal('invalid', HOLD_TOO_LONG);

  const scope =
    'episode' in request ? await scopeOfEpisode(store, request.episode) : scopeOfGlobs(request.service, request.path);
  const named = (await store.services.all())
    .map(({ report }) => report)
    .filter((report) => namesService(scope, report));
  if (named.length === 0) throw new Refusal('invalid', 'No watched service has a name or an id that matches.');
  const hold = {
    ...scope,
    id: crypto.randomUUID(),
    services: named.map(serviceKey),
    owner,
    reason,
    until,
    placedAt: now,
    placedBy: actor,
  };
  if (until !== 'change') return hold;

  const open = await store.episodes.open();
  const pins = named.flatMap((report) =>
    open
      .filter((episode) => episode.service === serviceKey(report) && covers(scope, report, episode))
      .map((episode) => ({ service: episode.service, subject: episode.subject, hash: pinHash(episode, mask) })),
  );
  if (pins.length === 0)
    throw new Refusal(
      'invalid',
      'Nothing is open there, so there is no value to hold. Give the hold a time to end instead.',
    );
  return { ...hold, pins };
}

function scopeOfGlobs(service: string, path: string[]): Scope {
  if (path.some((glob) => credentialsIn(glob).length > 0))
    throw new Refusal('invalid', 'This path has a credential in it. End it at the field that holds the secret.');
  return { service, path, summary: path.length > 0 ? formatPath(path) : 'Everything but an outage' };
}

export async function requireOpenEpisode(store: Store, id: string): Promise<{ service: string; episode: Episode }> {
  const found = await store.episodes.get(id);
  if (!found) throw new Refusal('not-found', 'There is no such episode.');
  const { endedAt, outcome } = found.episode;
  if (endedAt !== undefined) throw new Refusal('conflict', `This episode has ended already, as ${outcome}.`);
  return found;
}

async function scopeOfEpisode(store: Store, id: string): Promise<Scope> {
  const { service, episode } = await requireOpenEpisode(store, id);
  const { subject, problem, hold } = episode;
  if (hold) throw new Refusal('conflict', 'A hold covers this already. Release it to place another.');
  return {
    service,
    path: problem.path,
    subject,
    behind: problem.type === 'finding' ? behind(episode, await store.episodes.open(service)) : undefined,
    isShortOfOutage: problem.severity !== 'critical',
    summary: problem.type === 'finding' ? problem.title : formatPath(problem.path),
  };
}

function behind({ resource, problem }: Episode, open: readonly Episode[]): string[] {
  const touched = touchedAmong(placesOf(resource, problem));
  return open.flatMap((one) =>
    one.problem.type === 'difference' && touched(takingBack(one.resource, one.problem)) ? [one.subject] : [],
  );
}

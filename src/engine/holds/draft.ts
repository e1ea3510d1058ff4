import { episodesIn, type HoldRequest } from '../../api/holds.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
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
import { andMore, requireOpenEpisodes } from './named-episodes.ts';

type Scope = Pick<
  Hold,
  'service' | 'path' | 'subject' | 'others' | 'outages' | 'behind' | 'isShortOfOutage' | 'summary'
>;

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
    'service' in request
      ? scopeOfGlobs(request.service, request.path)
      : await scopeOfEpisodes(store, episodesIn(request));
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

async function scopeOfEpisodes(store: Store, ids: readonly string[]): Promise<Scope> {
  const { service, episodes, open } = await requireOpenEpisodes(store, ids);
  const [{ subject, problem }, ...others] = episodes;
  if (episodes.some(({ hold }) => hold))
    throw new Refusal(
      'conflict',
      `A hold covers ${others.length > 0 ? 'some of these' : 'this'} already. Release it to place another.`,
    );
  const scope = {
    service,
    path: problem.path,
    subject,
    behind: behind(episodes, open),
    isShortOfOutage: problem.severity !== 'critical',
    summary: andMore(problem.type === 'finding' ? problem.title : formatPath(problem.path), others.length),
  };
  if (others.length === 0) return scope;
  const critical = episodes.filter(({ problem }) => problem.severity === 'critical');
  const outages = [...critical.map(({ subject }) => subject), ...(behind(critical, open) ?? [])];
  return { ...scope, others: others.map(({ subject }) => subject), outages };
}

/** The differences behind the findings among them. */
export function behind(episodes: readonly Episode[], open: readonly Episode[]): string[] | undefined {
  const findings = episodes.filter(({ problem }) => problem.type === 'finding');
  if (findings.length === 0) return undefined;
  const touched = touchedAmong(findings.flatMap(({ resource, problem }) => placesOf(resource, problem)));
  return open.flatMap((one) =>
    one.problem.type === 'difference' && touched(takingBack(one.resource, one.problem)) ? [one.subject] : [],
  );
}

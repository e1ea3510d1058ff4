// Going on with another digest key. No digest can be converted, so each is marked, and the next scan supplies its successor.

import { groupBy } from '../../core/collections.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { serviceKey, subjectOf } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { withSubjects } from '../../core/episode/hold.ts';
import { keyCheckOf, type Mask } from '../../core/secrets/mask.ts';
import { count } from '../../core/text/words.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import { type Path, valueAt } from '../../core/value/value.ts';
import type { Store } from '../../store/store.ts';
import { pinAnew } from '../holds/cover.ts';

/** In JSON: a secret value's digest, or the one in a placeholder. */
const DIGEST = /("digest":"|‹secret )([\da-f]{32}(?=["›])|[\da-f]{8,31}(?=›))/g;
/** Takes the place of a digest's first digits. */
const MARK = '000000000000';

const hasDigests = (value: unknown): boolean => JSON.stringify(value).search(DIGEST) >= 0;
const isMarked = (value: unknown): boolean =>
  [...JSON.stringify(value).matchAll(DIGEST)].some(([, , digest]) => digest?.startsWith(MARK));
const marked = <T>(value: T): T =>
  JSON.parse(JSON.stringify(value).replace(DIGEST, (_, lead, digest) => lead + MARK + digest.slice(MARK.length)));

const LAPSED = 'The digest key was replaced, so the secrets behind this repair cannot be checked.';

/** Call it in the transaction that adopts the key. Answers with what people need to know, as it is audited. */
export async function carryOverToKey(store: Store, mask: Mask, by: { actor: string; at: number }): Promise<string> {
  for (const hold of await store.holds.inForce()) await store.holds.save(marked(hold));
  const withSecrets = new Set<string>();
  for (const service of await store.services.all()) {
    const key = serviceKey(service.report);
    await store.episodes.save(key, (await store.episodes.open(key)).map(marked));
    await pinAnew(store, key, mask);
    if (!hasDigests(service.report)) continue;
    withSecrets.add(key);
    const report = marked(service.report);
    await store.services.save({ ...service, report, snapshot: await store.services.saveSnapshot(report) });
  }

  for (const repair of await store.repairs.inStatus('prepared', 'requested')) {
    const service = serviceKey(repair.service);
    if (!withSecrets.has(service) && !hasDigests(repair)) continue;
    await store.repairs.update({ ...repair, status: 'lapsed', message: LAPSED, endedAt: by.at }, repair.status);
    await store.audit.append({ ...by, action: 'repair.lapsed', service, repair: repair.id, summary: LAPSED });
  }

  const toPush: string[] = [];
  for (const push of await store.pushes.all()) {
    const kept = JSON.parse(push.body);
    if (hasDigests(kept)) toPush.push(push.name);
    else await store.pushes.save({ ...push, body: JSON.stringify({ ...kept, keyCheck: keyCheckOf(mask) }) });
  }

  const summary = [
    'The digest key was replaced. Holds and open drift go on.',
    'A secret that differed from state before and differs now is taken to be unchanged.',
    ...(toPush.length > 0 ? [`Push ${count(toPush.length, 'state')} again: ${toPush.join(', ')}.`] : []),
  ].join(' ');
  await store.audit.append({ ...by, action: 'store.key-replaced', service: 'store:', summary });
  return summary;
}

type Reported = { rule?: string; path: Path } & Partial<Pick<Difference, 'kind' | 'state' | 'live'>>;

/** What a service's last scan left for the next one. */
interface LastScan {
  previous?: ServiceReport;
  open: readonly Episode[];
}

/** Gives whatever has marked digests those of the problem in this scan that is the same in all else. */
export async function withPresentDigests(
  store: Store,
  { report, resources }: { report: ServiceReport; resources: readonly Resource[] },
  { previous, open }: LastScan,
  mask: Mask,
): Promise<LastScan> {
  const setApart = previous?.resources.map(({ aheadOfState, accepted, unapplied }) => [
    aheadOfState,
    accepted,
    unapplied,
  ]);
  if (!isMarked([open, setApart])) return { previous, open };

  const found = report.resources.flatMap(({ key, differences, findings }) =>
    [...differences, ...findings].map((seen) => ({ key, seen })),
  );
  const successors = groupBy(found, ({ key, seen }) => shapeOf(key, seen));
  const renewed = <T extends Reported>(resource: string, old: T): T =>
    isMarked(old) ? { ...old, ...successors.get(shapeOf(resource, old))?.shift()?.seen } : old;

  const subjects = new Map<string, string>();
  const segments = new Map<string, string>();
  const episodes = open.map((episode): Episode => {
    const problem = renewed(episode.resource, episode.problem);
    const subject = subjectOf(episode.resource, problem);
    subjects.set(episode.subject, subject);
    for (const [at, old] of episode.problem.path.entries()) segments.set(old, problem.path[at] ?? old);
    const state = resources.find(({ key }) => key === episode.resource)?.fields;
    return { ...episode, subject, problem, absorbed: renewedAbsorbed(episode, valueAt(state, ...problem.path)) };
  });

  const service = serviceKey(report);
  await store.episodes.save(service, episodes);
  for (const hold of (await store.holds.inForce()).filter(isMarked))
    await store.holds.save({
      ...withSubjects(hold, (old) => subjects.get(old) ?? old),
      path: hold.path.map((old) => segments.get(old) ?? old),
    });
  await pinAnew(store, service, mask);

  return {
    open: episodes,
    previous: previous && {
      ...previous,
      resources: previous.resources.map((resource) => ({
        ...resource,
        aheadOfState: resource.aheadOfState.map((one) => renewed(resource.key, one)),
        unapplied: resource.unapplied?.map((one) => renewed(resource.key, one)),
        accepted: resource.accepted.map((one) => renewed(resource.key, one)),
      })),
    },
  };
}

/** What state absorbed is no difference any more, so its successor is in state. */
function renewedAbsorbed({ absorbed }: Episode, inState: Difference['live']): Episode['absorbed'] {
  if (!absorbed || !isMarked(absorbed.live ?? null)) return absorbed;
  return withoutDigests([absorbed.live]) === withoutDigests([inState]) ? { ...absorbed, live: inState } : absorbed;
}

function shapeOf(resource: string, { rule, path, kind, state, live }: Reported): string {
  return withoutDigests({ resource, rule, path, kind, state, live });
}

function withoutDigests(value: unknown): string {
  return canonicalJson(value).replace(DIGEST, '$1');
}

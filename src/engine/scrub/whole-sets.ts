// A set with a secret in it differs as a whole. What is open on its members becomes one episode, and holds follow.

import { groupBy } from '../../core/collections.ts';
import { withLive } from '../../core/diff/ahead.ts';
import { type Difference, formatPath } from '../../core/diff/difference.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { ResourceReport } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { type Hold, withSubjects } from '../../core/episode/hold.ts';
import { group, isSecret, isSet, type Path, type Value, valueAt } from '../../core/value/value.ts';
import type { Store } from '../../store/store.ts';
import type { Scrubber, StoredResource } from './scrubber.ts';

/** One set: as state has it, masked, once the live or the state side of some differences is put into it. */
type SetWith = (differences: readonly Difference[], side: 'state' | 'live') => Value;

/** Call it while `resources` still have the sets' members. */
export async function joinMaskedSets(
  store: Store,
  service: string,
  resources: readonly StoredResource[],
  scrubber: Scrubber,
): Promise<void> {
  const byKey = new Map(resources.map((resource) => [resource.key, resource]));
  const setOf = (key: string, { path: member }: Pick<Difference, 'path'>): SetWith | undefined => {
    const [resource, path] = [byKey.get(key), member.slice(0, -1)];
    const set = valueAt(resource?.fields, ...path);
    if (!resource || !isSet(set)) return undefined;
    return (differences, side) => {
      const inside = differences.map((one) => ({ ...one, path: ['set', ...one.path.slice(-1)], live: one[side] }));
      const value = valueAt(withLive(group([['set', set]]), inside), 'set') ?? set;
      return scrubber.masked(resource, { path, value });
    };
  };

  const open = (await store.episodes.open(service)).filter(({ problem }) => problem.type === 'difference');
  for (const members of groupBy(open, ({ resource, problem }) => subjectOf(resource, parentOf(problem))).values()) {
    // One that no hold covers has been announced, so going on with it tells no channel anything new.
    const kept = members.find(({ hold }) => !hold) ?? members[0];
    const setWith = kept && setOf(kept.resource, kept.problem);
    const whole = kept && setWith && wholeEpisode(kept, members, setWith);
    if (!whole) continue;
    await store.episodes.remove(members.filter((one) => one !== kept));
    await store.episodes.save(service, [{ ...whole, hold: members.find(({ hold }) => hold)?.hold }]);
    for (const hold of await store.holds.inForce()) await store.holds.save(following(hold, members, whole));
  }

  const latest = await store.services.get(service);
  if (!latest?.report.resources.some(({ aheadOfState }) => aheadOfState.length > 0)) return;
  const joined = latest.report.resources.map((resource) => ({
    ...resource,
    aheadOfState: wholeAhead(resource, setOf),
  }));
  await store.services.save({
    ...latest,
    snapshot: await store.services.saveSnapshot({ ...latest.report, resources: joined }),
  });
}

function parentOf({ path }: { path: Path }): { path: Path } {
  return { path: path.slice(0, -1) };
}

/** Undefined where neither side has a secret. */
function wholeDifference(
  { path, severity }: Omit<Difference, 'kind'>,
  state: Value,
  live: Value,
): Difference | undefined {
  return isSecret(state) || isSecret(live)
    ? { ...parentOf({ path }), kind: 'changed', state, live, severity }
    : undefined;
}

function wholeEpisode(kept: Episode, members: readonly Episode[], setWith: SetWith): Episode | undefined {
  const drift = members.flatMap(({ problem, absorbedAt }) =>
    problem.type === 'difference' && absorbedAt === undefined ? [problem] : [],
  );
  const taken = members.flatMap(({ absorbed }) => absorbed ?? []);
  const inState = setWith([], 'state');
  const absorbed = taken.length > 0 ? wholeDifference(kept.problem, setWith(taken, 'state'), inState) : undefined;
  const problem = drift.length > 0 ? wholeDifference(kept.problem, inState, setWith(drift, 'live')) : absorbed;
  if (!problem) return undefined;
  return {
    ...kept,
    subject: subjectOf(kept.resource, problem),
    problem: { ...problem, type: 'difference' },
    absorbed,
    absorbedAt: drift.length > 0 ? undefined : kept.absorbedAt,
  };
}

/** Its pins still have to be hashed anew. */
function following(hold: Hold, members: readonly Episode[], { subject, problem: { path } }: Episode): Hold {
  const moved = withSubjects(hold, (old) => (members.some((one) => one.subject === old) ? subject : old));
  const isOnMember =
    hold.path.length > path.length && members.some((one) => one.hold === hold.id || one.subject === hold.subject);
  if (!isOnMember) return moved;
  const shorter = hold.path.slice(0, path.length);
  return { ...moved, path: shorter, summary: formatPath(shorter) };
}

function wholeAhead(
  { key, aheadOfState }: ResourceReport,
  setOf: (key: string, member: Difference) => SetWith | undefined,
): ResourceReport['aheadOfState'] {
  return [...groupBy(aheadOfState, (one) => subjectOf(key, parentOf(one))).values()].flatMap((members) => {
    const [first] = members;
    const setWith = first && setOf(key, first);
    const whole = first && setWith && wholeDifference(first, setWith([], 'state'), setWith(members, 'live'));
    return whole ? [{ ...whole, codeChange: first.codeChange }] : members;
  });
}

import { groupBy, unique } from '../../core/collections.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { SecretPaths } from '../../core/secrets/scrub.ts';
import type { Resource } from '../../core/value/resource.ts';
import { type Policy, withConfiguredIgnores, withSecretPaths } from '../access/policy.ts';
import type { Target } from '../targets/targets.ts';
import type { PastState, StateHistory } from './past-states.ts';
import { hashOf } from './state-changes.ts';

/** What the states held for one service, from `at` until the next interval. */
export type StateInterval = PastState;

/** Oldest first. An apply that left the service alone begins no interval. */
export function stateIntervalsOf(
  target: Target,
  name: string,
  histories: readonly StateHistory[],
  policy: Policy,
): StateInterval[] {
  const { provider } = target.connection;
  const times = unique(histories.flatMap(({ states }) => states.map(({ at }) => at))).sort((a, b) => a - b);
  return times.map((at) => {
    const held = histories.map(({ states }) => states.findLast((state) => state.at <= at)?.resources);
    if (held.includes(undefined)) return { at };
    const all = held.flatMap((resources = []) => resources.filter((resource) => resource.provider === provider.name));
    const own = provider.group(all).get(target.id);
    if (!own || own.some(({ fault }) => fault)) return { at };
    const firstClaims = [...groupBy(own, ({ key }) => key).values()].flatMap((claims) => claims.slice(0, 1));
    return { at, resources: firstClaims.map((one) => withConfiguredIgnores(one, { id: target.id, name }, policy)) };
  });
}

/** What any interval marks as secret. */
export function secretsIn(stateIntervals: readonly StateInterval[]): SecretPaths {
  const claims = groupBy(
    stateIntervals.flatMap(({ resources = [] }) => resources),
    ({ key }) => key,
  );
  return new Map([...claims].map(([key, resources]) => [key, resources.flatMap(({ secretPaths }) => secretPaths)]));
}

export function maskedAlike(resources: readonly Resource[], secrets: SecretPaths, mask: Mask): Resource[] {
  return resources.map((resource) => withSecretPaths(resource, secrets.get(resource.key) ?? [], mask));
}

export function distinctIntervals(
  stateIntervals: readonly StateInterval[],
  secrets: SecretPaths,
  mask: Mask,
): StateInterval[] {
  const masked = stateIntervals.map(({ at, resources }) => ({
    at,
    resources: resources && maskedAlike(resources, secrets, mask),
  }));
  const hashes = masked.map(({ resources }) => resources && hashOf(resources));
  return masked.filter((_, index) => hashes[index] !== hashes[index - 1]);
}

import { groupBy, unique } from '../../core/collections.ts';
import type { ServiceEvent } from '../../core/episode/event.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { SecretPaths } from '../../core/secrets/scrub.ts';
import type { Range } from '../../core/time/clock.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import { type Policy, withConfiguredIgnores, withSecretPaths } from '../access/policy.ts';
import type { Target } from '../targets/targets.ts';
import type { PastState, StateHistory } from './past-states.ts';
import { hashOf, stateChanges, stateEvent } from './state-changes.ts';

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

export function maskedAlike(resources: readonly Resource[], secrets: SecretPaths, mask: Mask): Resource[] {
  return resources.map((resource) => withSecretPaths(resource, secrets.get(resource.key) ?? [], mask));
}

/** Masks in each interval what any of them marks as secret, and joins those that are then the same. */
export function distinctIntervals(
  stateIntervals: readonly StateInterval[],
  mask: Mask,
): { stateIntervals: StateInterval[]; secrets: SecretPaths } {
  const all = stateIntervals.flatMap(({ resources = [] }) => resources);
  const claims = [...groupBy(all, ({ key }) => key)];
  const secrets = new Map(claims.map(([key, resources]) => [key, resources.flatMap(({ secretPaths }) => secretPaths)]));
  const masked = stateIntervals.map(({ at, resources }) => ({
    at,
    resources: resources && maskedAlike(resources, secrets, mask),
  }));
  const hashes = masked.map(({ resources }) => resources && hashOf(resources));
  return { stateIntervals: masked.filter((_, index) => hashes[index] !== hashes[index - 1]), secrets };
}

/** The applies in a gap, and whether they are all that there were. */
export function appliesIn(
  gap: Range,
  stateIntervals: readonly StateInterval[],
  provider: Provider,
  mask: Mask,
): { events: ServiceEvent[]; isWhole: boolean } {
  const first = stateIntervals.findLastIndex(({ at }) => at <= gap.from);
  const during = stateIntervals.slice(Math.max(0, first)).filter(({ at }) => at <= gap.to);
  const events = during.flatMap(({ at, resources }, index) => {
    const before = during[index - 1]?.resources;
    if (!before || !resources) return [];
    const changes = stateChanges(before, resources, provider, mask);
    return changes.length > 0
      ? [{ ...stateEvent('apply', at, hashOf(resources), changes), isReconstructed: true }]
      : [];
  });
  return { events, isWhole: first >= 0 && during.every(({ resources }) => resources) };
}

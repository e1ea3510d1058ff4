import { isPlanFormat } from '../../core/review/plan.ts';
import { type Mask, maskPaths } from '../../core/secrets/mask.ts';
import type { Resource } from '../../core/value/resource.ts';
import { isSameValue } from '../../core/value/value.ts';
import { believedStates, isPushed, type StateSet } from './state-set.ts';

export function isPlan({ format }: { format: string }): boolean {
  return isPlanFormat(format);
}

/** Every resource to compare. */
export function resourcesIn(stateSet: StateSet, mask: Mask): Resource[] {
  return resourceGroupsIn(stateSet, mask).flat();
}

/** The same, in groups that are sorted into services apart. */
export function resourceGroupsIn(stateSet: StateSet, mask: Mask): Resource[][] {
  const withPlan = withPlansIn(stateSet, mask);
  return (stateSet.ownership?.groups ?? [resourcesOfStates(stateSet)]).map((group) => group.map(withPlan));
}

/** A plan beside the state that it was made from is no rival, if that state is listed or has the same sender. */
export function resourcesOfStates(stateSet: StateSet, senders?: ReadonlyMap<string, string>): Resource[] {
  const all = believedStates(stateSet);
  const states = all.filter(({ content }) => !isPlan(content));
  if (states.length === all.length) return all.flatMap(({ content }) => content.resources);
  const from = (name: string, key: string): string => `${senders?.get(name) ?? ''} ${key}`;
  const held = new Set(states.flatMap(({ name, content }) => content.resources.map(({ key }) => from(name, key))));
  return all.flatMap(({ name, content }) =>
    content.resources.filter(({ key }) => !isPlan(content) || !(held.has(from('', key)) || held.has(from(name, key)))),
  );
}

/** Gives a resource what the latest plan for it says that the code declares. */
function withPlansIn(stateSet: StateSet, mask: Mask): (resource: Resource) => Resource {
  const states = believedStates(stateSet);
  const writtenAt = new Map(states.map(({ name, modifiedAt }) => [name, modifiedAt]));
  const oldestFirst = states
    .flatMap(({ content, source, modifiedAt: at }) =>
      isPlan(content) ? content.resources.map((resource) => ({ resource, source, at })) : [],
    )
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const latestPlans = new Map(oldestFirst.map((entry) => [entry.resource.key, entry]));

  return (resource) => {
    const plan = latestPlans.get(resource.key);
    if (!plan?.resource.declared) return resource;
    const stateAt = writtenAt.get(resource.stateName) ?? Number.POSITIVE_INFINITY;
    const isOfOtherState = !isSameValue(plan.resource.fields, resource.fields);
    const isOutdated = (plan.at ?? 0) < stateAt && isOfOtherState;
    const at = isPushed(plan) || (isOfOtherState && !isOutdated) ? undefined : plan.at;
    const fields = maskPaths(plan.resource.declared.fields, resource.secretPaths, mask);
    return { ...resource, declared: { ...plan.resource.declared, fields, at, isOutdated } };
  };
}

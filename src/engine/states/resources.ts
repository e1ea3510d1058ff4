import { type Mask, maskPaths } from '../../core/mask.ts';
import type { Resource } from '../../core/resource.ts';
import { isSameValue } from '../../core/value.ts';
import { believedStates, type Estate } from './estate.ts';

export function isPlan({ format }: { format: string }): boolean {
  return format === 'terraform-plan' || format === 'pulumi-preview';
}

/** Every resource to compare. A plan beside the state that it was made from is no rival: it says what the code declares. */
export function resourcesIn(estate: Estate, mask: Mask): Resource[] {
  const entries = believedStates(estate).flatMap(({ content, modifiedAt }) =>
    content.resources.map((resource) => ({ resource, at: modifiedAt, isPlan: isPlan(content) })),
  );
  const inStates = new Set(entries.filter(({ isPlan }) => !isPlan).map(({ resource }) => resource.key));
  const oldestFirst = entries.filter(({ isPlan }) => isPlan).sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const latestPlans = new Map(oldestFirst.map((entry) => [entry.resource.key, entry]));

  return entries.flatMap(({ resource, at = Number.POSITIVE_INFINITY, isPlan }) => {
    if (isPlan && inStates.has(resource.key)) return [];
    const plan = latestPlans.get(resource.key);
    if (!plan?.resource.declared) return [resource];
    const isOutdated = (plan.at ?? 0) < at && !isSameValue(plan.resource.fields, resource.fields);
    const fields = maskPaths(plan.resource.declared.fields, resource.secretPaths, mask);
    return [{ ...resource, declared: { ...plan.resource.declared, fields, at: plan.at, isOutdated } }];
  });
}

import { groupBy } from '../../core/collections.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';

export interface ClaimedService {
  readonly service: { id: string; name: string };
  /** For each of its resources, every instance in a state that claims it. */
  readonly claims: readonly (readonly Resource[])[];
}

/** By the first of the resources. A state that has not changed keeps its objects, so most scans group nothing. */
const latest = new WeakMap<Resource, { resources: readonly Resource[]; services: readonly ClaimedService[] }>();

/** The services that one provider's share of the resources makes up. */
export function claimedServices(provider: Provider, all: readonly Resource[]): readonly ClaimedService[] {
  const resources = all.filter((resource) => resource.provider === provider.name);
  const [first] = resources;
  if (!first) return [];
  const known = latest.get(first);
  if (known?.resources.length === resources.length && known.resources.every((one, index) => one === resources[index]))
    return known.services;

  const services = [...provider.group(resources)].map(([id, members]) => {
    const claims = [...groupBy(members, ({ key }) => key).values()];
    const firstClaims = claims.flatMap((claim) => claim.slice(0, 1));
    const { name } = provider.describe({ id, resources: firstClaims, knownFindings: [] });
    return { service: { id, name }, claims };
  });
  latest.set(first, { resources, services });
  return services;
}

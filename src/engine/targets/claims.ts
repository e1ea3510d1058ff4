import { groupBy } from '../../core/collections.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';

interface ClaimedService {
  readonly service: { id: string; name: string };
  /** For each of its resources, every instance in a state that claims it. */
  readonly claims: readonly (readonly Resource[])[];
  /** The first claim on each. */
  readonly compared: readonly Resource[];
}

/** The services that one provider's share of the resources makes up. */
export function claimedServices(provider: Provider, all: readonly Resource[]): ClaimedService[] {
  const resources = all.filter((resource) => resource.provider === provider.name);
  return [...provider.group(resources)].map(([id, members]) => {
    const claims = [...groupBy(members, ({ key }) => key).values()];
    const compared = claims.flatMap((claim) => claim.slice(0, 1));
    const { name } = provider.describe({ id, resources: compared, knownFindings: [] });
    return { service: { id, name }, claims, compared };
  });
}

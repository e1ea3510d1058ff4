// What `driftline review --server` is told of the states. Only the dashboard's key can compare their secrets with a plan's.
import type { PlanReceipt } from '../../api/review.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import { withSecretPaths } from '../access/policy.ts';
import { isMadeFrom, staleness } from './beside-states.ts';
import type { KnownState } from './context.ts';
import type { Submission } from './submission.ts';

/** With the resources of the `visible` services alone, on the CDNs that the plan has. */
export function statesFor(
  plan: Submission,
  states: readonly KnownState[],
  visible: readonly StoredService[],
  { providers, mask }: { providers: readonly Provider[]; mask: Mask },
): PlanReceipt['states'] {
  const cdns = new Set([...plan.changes, ...plan.extras].map(({ provider }) => provider));
  const secrets = new Map(
    visible.flatMap(({ report, secretPaths }) => report.resources.map(({ key }) => [key, secretPaths.get(key) ?? []])),
  );
  const masked = ({ declared: _, ...resource }: Resource): Resource =>
    withSecretPaths(resource, secrets.get(resource.key) ?? [], mask);
  return states.flatMap((state) => {
    const seen = { name: state.name, resources: state.resources.filter(({ key }) => secrets.has(key)) };
    const isOwn = isMadeFrom(plan, seen);
    const resources = seen.resources.filter(({ provider }) => isOwn || cdns.has(provider)).map(masked);
    return resources.length > 0
      ? { ...seen, resources, stale: isOwn ? staleness(plan, state, providers, mask) : [] }
      : [];
  });
}

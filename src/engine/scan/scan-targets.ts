// Which services a scan covers: those in the states, and those remembered from a state that cannot be read now.
import { groupBy } from '../../core/collections.ts';
import { ownKeyOf, type ResourceReport, type ServiceReport, serviceKey } from '../../core/diff/report.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { Resource } from '../../core/value/resource.ts';
import { group } from '../../core/value/value.ts';
import type { Store } from '../../store/store.ts';
import { type Policy, withSecretPaths } from '../access/policy.ts';
import { resourceGroupsIn } from '../states/resources.ts';
import type { StateSet } from '../states/state-set.ts';
import { type Connection, connectionOf } from './connections.ts';
import { type Target, targetOf, targetsOf, withOwnership } from './targets.ts';

export interface ScanTargets {
  targets: Map<string, Target>;
  /** Services that a state which is still read no longer holds. */
  departed: ServiceReport[];
  /** Services whose state Driftline is no longer asked to watch. */
  dismissed: ServiceReport[];
}

export interface ScanTargetsDeps {
  connections: readonly Connection[];
  policy: Policy;
  store: Store;
  mask: Mask;
}

export async function scanTargetsOf(
  stateSet: StateSet,
  { connections, policy, store, mask }: ScanTargetsDeps,
): Promise<ScanTargets> {
  const stored = await store.services.all();
  // A mark leaves the state together with its item, while the CDN may still have the value. So a mask only widens.
  const maskedBefore = new Map(stored.flatMap(({ secretPaths }) => [...secretPaths]));
  const groups = resourceGroupsIn(stateSet, mask).map((resources) =>
    resources.map((resource) => withSecretPaths(resource, maskedBefore.get(resource.key) ?? [], mask)),
  );
  const targets = new Map<string, Target>();
  for (const target of groups.flatMap((resources) => targetsOf(resources, connections, policy)))
    if (!targets.has(serviceKey(target))) targets.set(serviceKey(target), target);
  const scanTargets: ScanTargets = { targets, departed: [], dismissed: [] };

  const states = new Map(stateSet.states.map((state) => [state.name, state]));
  const claimed = new Set(groups.flat().map(({ key }) => key));
  for (const { report } of stored) {
    const { admitted = [], labelling = { labels: [] } } = stateSet.ownership?.services.get(serviceKey(report)) ?? {};
    const lost = lostResources(report, (name) => admitted.includes(name) && states.get(name)?.fault, claimed);
    const target = targets.get(serviceKey(report));
    const connection = connectionOf(connections, report);
    if (target) target.resources.push(...lost);
    else if (connection && lost.length > 0) targets.set(serviceKey(report), targetOf(report, lost, connection, policy));
    // Absence from a partial state, such as a preview, says nothing.
    else if (report.resources.some(({ stateName }) => states.get(stateName)?.content?.isPartial === false))
      scanTargets.departed.push({ ...report, copyLabels: undefined, needsUnlimitedRole: undefined, ...labelling });
    else scanTargets.dismissed.push(report);
  }
  for (const [key, target] of targets) {
    const holders = stateSet.ownership?.services.get(key);
    if (holders) targets.set(key, withOwnership(target, holders, policy));
  }

  for (const [key, episodes] of groupBy(await store.episodes.open(), ({ service }) => service)) {
    const findings = episodes.flatMap(({ problem }) => (problem.type === 'finding' ? [problem] : []));
    targets.get(key)?.knownFindings.push(...findings.map(({ type: _, ...finding }) => finding));
  }
  for (const key of (await store.standby.all()).keys()) {
    const target = targets.get(key);
    if (target) target.isStandby = true;
  }
  return scanTargets;
}

/** Stand-ins for what a faulty state held, so that the CDN is still asked whether the service serves. */
function lostResources(
  { provider, resources }: ServiceReport,
  faultOf: (stateName: string) => string | false | undefined,
  claimed: ReadonlySet<string>,
): Resource[] {
  const lost = new Map<string, Resource>();
  // The state that is missed may have been the second to claim a resource, behind its own backup.
  for (const resource of resources) {
    const { stateName } = resource;
    const [key, fault] = [ownKeyOf(resource), faultOf(stateName)];
    if (!fault || claimed.has(key) || lost.has(key)) continue;
    lost.set(key, standInFor(provider, resource, `${stateName}: ${fault}`));
  }
  return [...lost.values()];
}

/** It has no fields, for the reason in `fault`. */
export function standInFor(provider: string, resource: ResourceReport, fault: string): Resource {
  const { kind, id, address, type, stateName } = resource;
  const nothing = { fields: group([]), secretPaths: [], ignores: [], notes: [] };
  return { key: ownKeyOf(resource), provider, kind, id, address, type, stateName, ...nothing, fault };
}

// Which services a scan covers: those in the states, and those remembered from a state that cannot be read now.
import { groupBy, unique } from '../../core/collections.ts';
import type { Mask } from '../../core/mask.ts';
import { type ServiceReport, serviceKey } from '../../core/report.ts';
import type { Resource } from '../../core/resource.ts';
import { group } from '../../core/value.ts';
import type { Store } from '../../store/store.ts';
import { type Connection, connectionOf } from '../connections.ts';
import { labelsOf, type Policy, withSecretPaths } from '../policy.ts';
import type { Estate, State } from '../states/estate.ts';
import { resourcesIn } from '../states/resources.ts';
import { isRivalClaim, type Target, targetOf, targetsOf } from './targets.ts';

export interface Roster {
  targets: Map<string, Target>;
  /** Services that a state which is still read no longer holds. */
  departed: ServiceReport[];
  /** Services whose state Driftline is no longer asked to watch. */
  dismissed: ServiceReport[];
}

export interface RosterParts {
  connections: readonly Connection[];
  policy: Policy;
  store: Store;
  mask: Mask;
}

export async function drawUpRoster(estate: Estate, { connections, policy, store, mask }: RosterParts): Promise<Roster> {
  const stored = await store.services.all();
  // A mark leaves the state together with its item, while the CDN may still have the value. So a mask only widens.
  const maskedBefore = new Map(stored.flatMap(({ secretPaths }) => [...secretPaths]));
  const resources = resourcesIn(estate, mask).map((resource) =>
    withSecretPaths(resource, maskedBefore.get(resource.key) ?? [], mask),
  );
  const targets = new Map(targetsOf(resources, connections, policy).map((target) => [serviceKey(target), target]));
  const roster: Roster = { targets, departed: [], dismissed: [] };

  const states = new Map(estate.states.map((state) => [state.name, state]));
  const claimed = new Set(resources.map(({ key }) => key));
  for (const { report } of stored) {
    const lost = lostResources(report, states, claimed);
    const target = targets.get(serviceKey(report));
    const connection = connectionOf(connections, report);
    if (target) {
      // A state that cannot be read still gives its labels.
      const unreadable = report.resources.map(({ stateName }) => stateName).filter((name) => states.get(name)?.fault);
      if (unreadable.length > 0) target.labels = unique([...target.labels, ...labelsOf(policy, unreadable)]);
      target.resources.push(...lost);
    } else if (connection && lost.length > 0)
      targets.set(serviceKey(report), targetOf(report, lost, connection, policy));
    // Absence from a partial state, such as a preview, says nothing.
    else if (report.resources.some(({ stateName }) => states.get(stateName)?.content?.isPartial === false))
      roster.departed.push(report);
    else roster.dismissed.push(report);
  }

  for (const [key, episodes] of groupBy(await store.episodes.open(), ({ service }) => service)) {
    const findings = episodes.flatMap(({ problem }) => (problem.type === 'finding' ? [problem] : []));
    targets.get(key)?.knownFindings.push(...findings.map(({ type: _, ...finding }) => finding));
  }
  for (const key of (await store.standby.all()).keys()) {
    const target = targets.get(key);
    if (target) target.isStandby = true;
  }
  return roster;
}

/** Stand-ins for what a faulty state held, so that the CDN is still asked whether the service serves. */
function lostResources(
  { provider, resources }: ServiceReport,
  states: ReadonlyMap<string, State>,
  claimed: ReadonlySet<string>,
): Resource[] {
  return resources
    .filter((resource) => !claimed.has(resource.key) && !isRivalClaim(resource))
    .flatMap(({ key, kind, id, address, type, stateName }) => {
      const fault = states.get(stateName)?.fault;
      const nothing = { fields: group([]), secretPaths: [], ignores: [], notes: [] };
      return fault
        ? [{ key, provider, kind, id, address, type, stateName, ...nothing, fault: `${stateName}: ${fault}` }]
        : [];
    });
}

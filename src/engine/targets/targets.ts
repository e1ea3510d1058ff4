import { groupBy, unique } from '../../core/collections.ts';
import { ownKeyOf, serviceKey } from '../../core/diff/keys.ts';
import { reportOn } from '../../core/diff/new-report.ts';
import type { Labelling, ResourceReport, ServiceRef } from '../../core/diff/report.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { ManagedService } from '../../providers/provider.ts';
import { isStandby, labelsOf, type Policy, withConfiguredIgnores } from '../access/policy.ts';
import type { Deps } from '../runtime/deps.ts';
import { type Connection, covers } from '../scan/connections.ts';
import { resourceGroupsIn } from '../states/resources.ts';
import type { ServiceStates, StateSet } from '../states/state-set.ts';
import { claimedServices } from './claims.ts';

/** A service to scan, the connection to scan it through, and what the configuration says about it. */
export interface Target extends ManagedService, ServiceRef {
  connection: Connection;
  labelling: Labelling;
  isStandby: boolean;
  /** Its code had never been read when its ignores were worked out. */
  isCodeAwaited?: boolean;
  /** The same, also where that code is broken or out of reach. */
  hasUnknownIgnores?: boolean;
  /** Further claims on its resources. Only the first claim on each is compared. */
  rivalClaims: ResourceReport[];
}

export type TargetRules = Deps<'connections' | 'policy' | 'mask'>;

/** What the states alone say there is to scan, by service key. The server and the one-off commands both start here. */
export function targetsIn(stateSet: StateSet, { connections, policy, mask }: TargetRules): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const target of resourceGroupsIn(stateSet, mask).flatMap((group) => targetsOf(group, connections, policy)))
    if (!targets.has(serviceKey(target))) targets.set(serviceKey(target), target);
  return targets;
}

export function targetsOn(connection: Connection, targets: Iterable<Target>): Target[] {
  return [...targets].filter((target) => target.connection === connection);
}

export function targetsOf(
  resources: readonly Resource[],
  connections: readonly Connection[],
  policy: Policy,
): Target[] {
  return unique(connections.map(({ provider }) => provider)).flatMap((provider) =>
    claimedServices(provider, resources).flatMap(({ service, claims, compared }) => {
      const connection = connections.find((candidate) => compared.some((resource) => covers(candidate, resource)));
      if (!connection) return [];
      const rivalClaims = claims.flatMap(([first, ...others]) =>
        first ? others.map((other, index) => rivalClaim(first, other, index)) : [],
      );
      // A copy in another state must not take a service's label away, and its need of an approval with it.
      const labelling = labellingOf(claims.flat(), policy);
      return [{ ...targetOf(service, compared, connection, policy), labelling, rivalClaims }];
    }),
  );
}

export function targetOf(
  service: { id: string; name: string },
  resources: readonly Resource[],
  connection: Connection,
  policy: Policy,
): Target {
  return {
    provider: connection.provider.name,
    id: service.id,
    connection,
    resources: resources.map((resource) => withConfiguredIgnores(resource, service, policy)),
    labelling: labellingOf(resources, policy),
    isStandby: isStandby(policy, service),
    rivalClaims: [],
    knownFindings: [],
  };
}

function labellingOf(resources: readonly Resource[], policy: Policy): Labelling {
  const stateNames = resources.map(({ stateName }) => stateName);
  return { labels: labelsOf(policy, stateNames) };
}

/** Adds what is known of all the states that have the service, or had it. */
export function withOwnership(
  target: Target,
  { labelling, isNameTrusted, leftOut }: ServiceStates,
  policy: Policy,
): Target {
  const isStandbyNow = isNameTrusted ? target.isStandby : isStandby(policy, { id: target.id });
  const compared = groupBy(leftOut.length > 0 ? target.resources : [], ({ key }) => key);
  const rivals = groupBy(target.rivalClaims, ownKeyOf);
  const copies = [...groupBy(leftOut, ({ resource }) => resource.key)].flatMap(([key, claims]) =>
    claims.map(({ resource, reason }, place) => {
      const [first] = compared.get(key) ?? [];
      const index = place + (rivals.get(key)?.length ?? 0);
      return { ...(first ? rivalClaim(first, resource, index) : furtherClaim(resource, index)), reason };
    }),
  );
  return { ...target, labelling, isStandby: isStandbyNow, rivalClaims: [...target.rivalClaims, ...copies] };
}

function furtherClaim(resource: Resource, index: number): ResourceReport {
  return reportOn({ ...resource, key: `${resource.key}#${index + 2}` }, { status: 'not-compared' });
}

function rivalClaim(first: Resource, other: Resource, index: number): ResourceReport {
  const firstClaim = `${first.address} in ${first.stateName}`;
  const finding = {
    rule: 'resource-claimed-twice',
    severity: 'medium' as const,
    path: [],
    title: 'Managed twice',
    message: `${other.address} in ${other.stateName} and ${firstClaim} are the same object, so each apply can undo the other's. Remove one from its state, or leave a copy of a state out.`,
    acceptable: true,
  };
  return { ...furtherClaim(other, index), reason: `It is compared as ${firstClaim}.`, findings: [finding] };
}

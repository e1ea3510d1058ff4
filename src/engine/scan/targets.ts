import { groupBy, unique } from '../../core/collections.ts';
import { type Labelling, ownKeyOf, type ResourceReport, reportOn, type ServiceRef } from '../../core/diff/report.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { ManagedService } from '../../providers/provider.ts';
import { isStandby, labelsOf, type Policy, withConfiguredIgnores } from '../access/policy.ts';
import type { ServiceStates } from '../states/state-set.ts';
import { claimedServices } from './claims.ts';
import { type Connection, covers } from './connections.ts';

/** A service to scan, the connection to scan it through, and what the configuration says about it. */
export interface Target extends ManagedService, ServiceRef {
  connection: Connection;
  labelling: Labelling;
  isStandby: boolean;
  /** Further claims on its resources. Only the first claim on each is compared. */
  rivalClaims: ResourceReport[];
}

export function targetsOf(
  resources: readonly Resource[],
  connections: readonly Connection[],
  policy: Policy,
): Target[] {
  return unique(connections.map(({ provider }) => provider)).flatMap((provider) =>
    claimedServices(provider, resources).flatMap(({ service, claims }) => {
      const firstClaims = claims.flatMap((claim) => claim.slice(0, 1));
      const connection = connections.find((candidate) => firstClaims.some((resource) => covers(candidate, resource)));
      if (!connection) return [];
      const rivalClaims = claims.flatMap(([first, ...others]) =>
        first ? others.map((other, index) => rivalClaim(first, other, index)) : [],
      );
      // A copy in another state must not take a service's label away, and its need of an approval with it.
      const labels = labelsOf(
        policy,
        claims.flat().map(({ stateName }) => stateName),
      );
      return [{ ...targetOf(service, firstClaims, connection, policy), labelling: { labels }, rivalClaims }];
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
    labelling: {
      labels: labelsOf(
        policy,
        resources.map(({ stateName }) => stateName),
      ),
    },
    isStandby: isStandby(policy, service),
    rivalClaims: [],
    knownFindings: [],
  };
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

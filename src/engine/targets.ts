import { groupBy } from '../core/collections.ts';
import { type ResourceReport, reportOn, type ServiceRef } from '../core/report.ts';
import type { Resource } from '../core/resource.ts';
import type { ManagedService } from '../providers/provider.ts';
import type { Connection } from './connections.ts';

/** A service to scan, and the connection to scan it through. */
export interface Target extends ManagedService, ServiceRef {
  connection: Connection;
  /** Further claims on its resources. Only the first claim on each is compared. */
  rivalClaims: ResourceReport[];
}

export function targetsOf(resources: readonly Resource[], connections: readonly Connection[]): Target[] {
  return connections.flatMap((connection) => {
    const { provider } = connection;
    const services = provider.group(resources.filter((resource) => resource.provider === provider.name));
    return [...services].map(([id, members]) => {
      const claims = [...groupBy(members, ({ key }) => key).values()];
      const rivalClaims = claims.flatMap(([first, ...others]) =>
        first ? others.map((other, index) => rivalClaim(first, other, index)) : [],
      );
      return {
        provider: provider.name,
        id,
        connection,
        resources: claims.flatMap((claim) => claim.slice(0, 1)),
        rivalClaims,
        knownFindings: [],
      };
    });
  });
}

export function isRivalClaim({ key }: ResourceReport): boolean {
  return /#\d+$/.test(key);
}

function rivalClaim(first: Resource, other: Resource, index: number): ResourceReport {
  const firstClaim = `${first.address} in ${first.stateName}`;
  const finding = {
    rule: 'resource-claimed-twice',
    severity: 'medium' as const,
    path: [],
    title: 'Managed twice',
    message: `${other.address} in ${other.stateName} and ${firstClaim} are the same object, so each apply can undo the other's. Remove one with \`terraform state rm\`, or leave a copy of a state out.`,
    acceptable: true,
  };
  return reportOn(
    { ...other, key: `${other.key}#${index + 2}` },
    { status: 'not-compared', reason: `It is compared as ${firstClaim}.`, findings: [finding] },
  );
}

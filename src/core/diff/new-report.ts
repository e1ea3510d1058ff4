import type { Resource } from '../value/resource.ts';
import type { ResourceReport, ServiceRef, ServiceReport } from './report.ts';

export type ServiceIdentity = ServiceRef & Pick<ServiceReport, 'name' | 'kind' | 'hostnames'>;

type Identity = Pick<Resource, 'key' | 'kind' | 'address' | 'type' | 'id' | 'stateName' | 'sourcePosition'>;

/** A resource's report. Unless a status is given, it follows from the differences. */
export function reportOn(
  { key, kind, address, type, id, stateName, sourcePosition }: Identity,
  result: Partial<ResourceReport>,
): ResourceReport {
  const status = result.differences?.length ? 'drifted' : 'in-sync';
  const nothing = {
    differences: [],
    findings: [],
    notCompared: [],
    ignored: [],
    cosmetic: [],
    aheadOfState: [],
    absorbed: [],
    accepted: [],
  };
  return { key, kind, address, type, id, stateName, sourcePosition, status, ...nothing, ...result };
}

/** The report of a service that could not be read at all. */
export function unknownService(
  service: ServiceIdentity,
  resources: readonly Identity[],
  reason: string,
): ServiceReport {
  const { provider, id, name, kind, hostnames } = service;
  const reports = resources.map((resource) => reportOn(resource, { status: 'unknown', reason }));
  return {
    provider,
    id,
    name,
    kind,
    hostnames,
    serving: 'unknown',
    versions: {},
    notes: [],
    resources: reports,
    offers: [],
  };
}

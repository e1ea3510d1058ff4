import type { ServiceIdentity, ServiceReport } from '../../../core/diff/report.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';

const UNIT_KINDS: Readonly<Record<string, string>> = {
  prp: 'Property',
  inc: 'Include',
  ehn: 'Edge hostname',
  cpc: 'CP code',
};

export function mainOf({ id, resources }: Pick<ManagedService, 'id' | 'resources'>): Resource | undefined {
  return resources.find((resource) => resource.id === id);
}

export function describe(
  service: ManagedService,
  liveName?: string,
): Pick<ServiceReport, 'name' | 'kind' | 'hostnames'> {
  const fields = mainOf(service)?.fields;
  return {
    name: textAt(fields, 'name') || textAt(fields, 'edge_hostname') || (liveName ?? service.id),
    kind: own(UNIT_KINDS, service.id.slice(0, 3)) ?? 'Property',
    hostnames: [...new Set(service.resources.flatMap((resource) => keysAt(resource.fields, 'hostnames')))],
  };
}

export function identityOf(service: ManagedService, liveName?: string): ServiceIdentity {
  return { provider: 'akamai', id: service.id, ...describe(service, liveName) };
}

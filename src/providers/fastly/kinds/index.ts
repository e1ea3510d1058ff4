import { unique } from '../../../core/collections.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import type { Platform } from '../fields/service.ts';

export function platformOf({ kind }: Resource): Platform | undefined {
  return own<Platform>({ 'vcl-service': 'vcl', 'compute-service': 'compute' }, kind);
}

/** Whether these resources belong to a service, rather than to a config store or a lone domain. */
export function isService(id: string, resources: readonly Resource[]): boolean {
  return resources.some((resource) => platformOf(resource) !== undefined || resource.id !== id);
}

/** People know a service by its name in state, so that name stays when someone renames it in the console. */
export function describe(
  { id, resources }: ManagedService,
  liveName?: string,
): Pick<ServiceReport, 'name' | 'kind' | 'hostnames'> {
  const main = resources.find(platformOf);
  const hostnames = unique(
    resources.flatMap(({ fields }) => [...keysAt(fields, 'domain'), textAt(fields, 'fqdn') ?? []].flat()),
  );
  if (main)
    return {
      name: textAt(main.fields, 'name') || (main.fault && liveName) || id,
      kind: platformOf(main) === 'vcl' ? 'VCL service' : 'Compute service',
      hostnames,
    };
  if (isService(id, resources)) return { name: liveName ?? id, kind: 'Service', hostnames };
  const isStore = resources.some(({ kind }) => kind === 'store-entries');
  return {
    name: hostnames[0] ?? (resources[0] ? nameInCode(resources[0]) : id),
    kind: isStore ? 'Config store' : 'Domain',
    hostnames,
  };
}

/** What follows the type in a Terraform address or a Pulumi URN. */
function nameInCode({ address, type }: Resource): string {
  return address.slice(address.lastIndexOf(type) + type.length).replace(/^(\.|::)/, '');
}

import { unique } from '../../../core/collections.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isBlank, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import type { Platform } from '../fields/service.ts';

export function platformOf({ kind }: Resource): Platform | undefined {
  return own<Platform>({ 'vcl-service': 'vcl', 'compute-service': 'compute' }, kind);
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
  return { name: liveName ?? id, kind: 'Service', hostnames };
}

export function isDomain({ kind }: Resource): boolean {
  return kind === 'domain' || kind === 'domain-link';
}

export function hasField({ fields }: Resource, name: string): boolean {
  return !isBlank(valueAt(fields, name) ?? '');
}

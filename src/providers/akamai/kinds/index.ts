import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService, Provider } from '../../provider.ts';
import { type AssetRef, kindOf } from '../api/client.ts';
import { type Network, networkNamed } from '../ids.ts';

export function mainOf({ id, resources }: Pick<ManagedService, 'id' | 'resources'>): Resource | undefined {
  return resources.find((resource) => resource.id === id);
}

export function describe(service: ManagedService, liveName?: string): ReturnType<Provider['describe']> {
  const fields = mainOf(service)?.fields;
  return {
    name: textAt(fields, 'name') || (liveName ?? service.id),
    kind: kindOf(service.id) === 'includes' ? 'Include' : 'Property',
    hostnames: [...new Set(service.resources.flatMap((resource) => keysAt(resource.fields, 'hostnames')))],
  };
}

export function isBucket({ kind }: Pick<Resource, 'kind'>): boolean {
  return kind === 'hostname-bucket';
}

export function refOf({ id, fields }: Resource): AssetRef {
  return { id: id.split(':')[0] ?? id, contractId: textAt(fields, 'contract_id'), groupId: textAt(fields, 'group_id') };
}

export function refTo(service: ManagedService): AssetRef {
  const located = mainOf(service) ?? service.resources.find(({ kind }) => kind === 'activation');
  return { ...(located && refOf(located)), id: service.id };
}

/** Of an activation or a bucket, whose id ends in it. */
export function networkOf({ id }: Pick<Resource, 'id'>): Network {
  return networkNamed(id.split(':')[1] ?? '');
}

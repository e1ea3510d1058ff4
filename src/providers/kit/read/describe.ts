import type { Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import type { ManagedService, Provider } from '../../provider.ts';
import type { Api } from '../apis.ts';

/** Whether it is made of plain resources alone, which belong to no service of the CDN's. */
export function standsAlone({ kinds, isPlain }: Api, { id, resources }: ManagedService): boolean {
  const isItself = (one: Resource): boolean => (one.id || one.address) === id && kinds.of(one)?.plain !== undefined;
  return isPlain || (resources.length > 0 && resources.every(isItself));
}

export function describe(api: Api, service: ManagedService, liveName?: string): ReturnType<Provider['describe']> {
  if (api.describe && (api.family || !standsAlone(api, service))) return api.describe(service, liveName);
  const [first] = service.resources;
  const kind = first && api.kinds.of(first);
  if (!first || !kind) return { name: service.id, kind: api.label, hostnames: [] };
  const { name = textAt(first.fields, 'name'), hostnames = [] } = kind.plain?.describe?.(first.fields) ?? {};
  return {
    name: name || first.name || nameInCode(first),
    kind: kind.noun.replace(/^./, (one) => one.toUpperCase()),
    hostnames,
  };
}

/** What follows the type in a Terraform address or a Pulumi URN. */
function nameInCode({ address, type }: Resource): string {
  return address.slice(address.lastIndexOf(type) + type.length).replace(/^(\.|::)/, '');
}

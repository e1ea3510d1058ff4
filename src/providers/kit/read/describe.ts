import type { Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import type { ManagedService, Provider } from '../../provider.ts';
import type { Cdn, Named } from '../cdn.ts';

type Describing = Pick<Cdn<Named>, 'kinds' | 'describe'>;

/** Whether it is a plain resource that belongs to no service, and so has a row of its own. */
export function standsAlone({ kinds }: Pick<Describing, 'kinds'>, { id, resources }: ManagedService): boolean {
  return resources.length > 0 && resources.every((one) => (one.id || one.address) === id && kinds.of(one)?.plain);
}

export function describe(
  cdn: Describing,
  service: ManagedService,
  liveName?: string,
): ReturnType<Provider['describe']> {
  const [first] = service.resources;
  const kind = first && standsAlone(cdn, service) ? cdn.kinds.of(first) : undefined;
  if (!first || !kind) return cdn.describe(service, liveName);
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

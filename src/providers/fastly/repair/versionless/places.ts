import { quoted } from '../../../../core/text/words.ts';
import { own } from '../../../../core/value/json.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { keysAt, type Path, textAt } from '../../../../core/value/value.ts';
import type { ManagedService } from '../../../provider.ts';
import { idIn, isDomain } from '../../compare/versionless.ts';
import { platformOf } from '../../kinds/index.ts';
import { PRODUCTS } from './holders/product.ts';
import type { Place } from './intent.ts';

interface Container {
  kind: Place['kind'];
  noun: string;
  /** The service's block that declares it, and the attribute that holds its id. */
  block: string;
  attribute: string;
}

/** By the kind of the resource that fills them. */
const CONTAINERS: Readonly<Record<string, Container>> = {
  'dictionary-items': { kind: 'dictionary', noun: 'dictionary', block: 'dictionary', attribute: 'dictionary_id' },
  'acl-entries': { kind: 'acl', noun: 'ACL', block: 'acl', attribute: 'acl_id' },
  'snippet-content': { kind: 'snippet', noun: 'dynamic snippet', block: 'dynamicsnippet', attribute: 'snippet_id' },
};

export function isVersionless(resource: Resource, [field = '']: Path): boolean {
  return !platformOf(resource) || ['name', 'comment', PRODUCTS].includes(field);
}

export function servicePlace(service: string): Place {
  return { kind: 'service', service, id: service, label: 'the service' };
}

export function placeOf(owner: ManagedService, resource: Resource, [field, product = '']: Path): Place {
  const service = owner.id;
  const { id, address } = resource;
  if (platformOf(resource))
    return field === PRODUCTS
      ? { kind: 'product', service, id: product, label: quoted(product) }
      : servicePlace(service);
  if (isDomain(resource)) return { kind: 'domain', service, id, label: `the domain of ${address}` };
  const container = own(CONTAINERS, resource.kind);
  if (!container) return { kind: 'store', service, id, label: `config store ${quoted(id)}` };
  const ownId = idIn(resource, container.attribute);
  const name = declarationOf(owner, resource)?.[1] ?? ownId;
  return { kind: container.kind, service, id: ownId, label: `${container.noun} ${quoted(name)}` };
}

/** Where the service's own resource declares what this one fills, such as `dictionary › flags`. */
export function declarationOf({ resources }: ManagedService, resource: Resource): Path | undefined {
  const container = own(CONTAINERS, resource.kind);
  if (!container) return undefined;
  const { block, attribute } = container;
  const state = resources.find(platformOf)?.fields;
  const name = keysAt(state, block).find((key) => textAt(state, block, key, attribute) === idIn(resource, attribute));
  return name === undefined ? undefined : [block, name];
}

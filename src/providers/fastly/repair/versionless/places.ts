import type { Change } from '../../../../core/repair/change.ts';
import type { Step } from '../../../../core/repair/step.ts';
import { quoted } from '../../../../core/text/words.ts';
import { own } from '../../../../core/value/json.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { keysAt, type Path, textAt } from '../../../../core/value/value.ts';
import { stepsFor } from '../../../kit/write/versionless/steps.ts';
import type { Place } from '../../../kit/write/versionless/target.ts';
import type { ManagedService } from '../../../provider.ts';
import { idIn, isDomain } from '../../compare/versionless.ts';
import { platformOf } from '../../kinds/index.ts';
import { TARGETS } from './targets/index.ts';
import { PRODUCTS } from './targets/product.ts';

interface Container {
  kind: string;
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

export function versionlessSteps(service: ManagedService, changes: readonly Change[]): Step[] {
  const resources = new Map(service.resources.map((resource) => [resource.key, resource]));
  const edits = changes.map((change) => {
    const resource = resources.get(change.resource ?? '');
    if (!resource) throw new Error('A versionless change must name one of its service’s resources');
    return { place: placeOf(service, resource, change.path), changes: [change] };
  });
  return stepsFor(TARGETS, edits);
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

import { isUnder, type Kind, sameId } from '../ids.ts';
import { at, idsAt, listAt, textAt } from '../json.ts';
import type { Resource } from '../model.ts';
import type { Store } from '../store.ts';

export interface Reference {
  readonly id: string;
  /** What it may point at. */
  readonly kinds: readonly Kind[];
}

function to(ids: readonly string[], ...kinds: Kind[]): Reference[] {
  return ids.map((id) => ({ id, kinds }));
}

/** A single rule, or those inside a batch rule set. */
export function rulesIn({ kind, body }: Resource): unknown[] {
  if (kind === 'rule') return [body.properties];
  return kind === 'ruleSet' ? listAt(body, 'properties.rules') : [];
}

export function referencesOf(resource: Resource): Reference[] {
  const { properties } = resource.body;
  switch (resource.kind) {
    case 'route':
      return [
        ...to([textAt(properties, 'originGroup.id')], 'originGroup'),
        ...to(idsAt(properties, 'customDomains'), 'customDomain'),
        ...to(idsAt(properties, 'ruleSets'), 'ruleSet'),
      ];
    case 'securityPolicy':
      return [
        ...to([textAt(properties, 'parameters.wafPolicy.id')], 'wafPolicy'),
        ...listAt(properties, 'parameters.associations').flatMap((association) =>
          to(idsAt(association, 'domains'), 'customDomain', 'endpoint'),
        ),
      ];
    case 'customDomain':
      return at(properties, 'tlsSettings.certificateType') === 'CustomerCertificate'
        ? to([textAt(properties, 'tlsSettings.secret.id')], 'secret')
        : [];
    default:
      return rulesIn(resource)
        .flatMap((rule) => listAt(rule, 'actions'))
        .filter((action) => at(action, 'parameters.originGroupOverride'))
        .flatMap((action) => to([textAt(action, 'parameters.originGroupOverride.originGroup.id')], 'originGroup'));
  }
}

/** What points at a resource from outside it. */
export function usersOf(store: Store, id: string): Resource[] {
  return store
    .under('/subscriptions')
    .filter((user) => !isUnder(user.id, id) && referencesOf(user).some((reference) => sameId(reference.id, id)));
}

/** Whether others may lean on it: it is neither still coming nor already going. */
export function isEstablished({ body }: Resource): boolean {
  return body.properties.provisioningState !== 'Creating' && body.properties.provisioningState !== 'Deleting';
}

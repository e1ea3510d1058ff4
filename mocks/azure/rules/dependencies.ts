import { badRequest } from '../errors.ts';
import { sameId } from '../ids.ts';
import { idsAt, listAt, textAt } from '../json.ts';
import type { Resource } from '../model.ts';
import type { Store } from '../store.ts';
import { isEstablished, referencesOf, usersOf } from './references.ts';

const NO_ORIGIN =
  'Please make sure that the originGroup is created successfully and at least one enabled origin is created under the origin group.';
const LAST_ORIGIN =
  'Cannot disable or delete the last origin when the origin group is still associated with a route or a rule. Please disassociate the origin group and try again.';

function isEnabled({ body }: Resource): boolean {
  return body.properties.enabledState === 'Enabled';
}

function enabledOrigins(store: Store, groupId: string): Resource[] {
  return store.under(groupId, 'origin').filter((origin) => isEnabled(origin) && isEstablished(origin));
}

function checkNotLastOrigin(store: Store, { id, parentId = '' }: Resource): void {
  const [only, another] = enabledOrigins(store, parentId);
  if (only && !another && sameId(only.id, id) && usersOf(store, parentId).length > 0) throw badRequest(LAST_ORIGIN);
}

function checkReferences(store: Store, resource: Resource): void {
  for (const { id, kinds } of referencesOf(resource)) {
    const target = store.find(id);
    const lacksOrigin = kinds.includes('originGroup') && (!target || enabledOrigins(store, id).length === 0);
    if (lacksOrigin) throw badRequest(NO_ORIGIN);
    if (!target || !kinds.includes(target.kind) || !isEstablished(target)) {
      throw badRequest(`The referenced resource '${id}' does not exist or is not ready.`);
    }
    if (target.kind !== 'wafPolicy' && !sameId(target.rootId, resource.rootId)) {
      throw badRequest(`The referenced resource '${id}' belongs to another profile.`);
    }
  }
}

/** The ids of the custom domains that a route serves, and of its endpoint if it serves the default domain. */
function domainsOf({ body: { properties }, parentId = '' }: Resource): string[] {
  return [...idsAt(properties, 'customDomains'), ...(properties.linkToDefaultDomain === 'Enabled' ? [parentId] : [])];
}

function firstShared(ours: readonly unknown[], theirs: readonly unknown[]): string | undefined {
  return ours.map(String).find((value) => theirs.some((other) => sameId(value, String(other))));
}

function checkRoute(store: Store, route: Resource): void {
  if (domainsOf(route).length === 0) throw badRequest('At least one domain is required for the route.');

  for (const other of store.under(route.rootId, 'route')) {
    const domain = sameId(other.id, route.id) ? undefined : firstShared(domainsOf(route), domainsOf(other));
    if (!domain) continue;
    const host = textAt(store.find(domain), 'body.properties.hostName');
    const endpoint = store.find(other.parentId ?? '')?.name;
    if (!sameId(other.parentId ?? '', route.parentId ?? '')) {
      throw badRequest(`The domain ${host} is already associated with Endpoint ${endpoint}.`);
    }
    const [pattern, protocol] = ['patternsToMatch', 'supportedProtocols'].map((name) =>
      firstShared(listAt(route.body.properties, name), listAt(other.body.properties, name)),
    );
    if (pattern && protocol) {
      throw badRequest(
        `The route domains, paths and protocols configuration has a conflict. More information: Domain: ${host}, Path pattern: ${pattern}, Protocol: ${protocol} cannot be added to Route ${route.name} as this combination already exists in Endpoint ${endpoint}, Route ${other.name}.`,
      );
    }
  }
}

/** Refuses a write that does not fit with the rest of the profile. */
export function checkDependencies(store: Store, resource: Resource): void {
  checkReferences(store, resource);
  if (resource.kind === 'route') checkRoute(store, resource);
  if (resource.kind === 'origin' && !isEnabled(resource)) checkNotLastOrigin(store, resource);
}

export function checkDeletion(store: Store, resource: Resource): void {
  if (resource.kind === 'origin') checkNotLastOrigin(store, resource);
  const users = usersOf(store, resource.id);
  if (users.some(({ kind }) => kind === 'route')) {
    throw badRequest(
      'This resource is still associated with a route. Please delete the association with the route first before deleting this resource.',
    );
  }
  const [user] = users;
  if (user?.kind === 'securityPolicy') throw badRequest(`Resource is associated with security policy '${user.name}'.`);
  if (user) throw badRequest(`This resource is still associated with '${user.name}'.`);
}

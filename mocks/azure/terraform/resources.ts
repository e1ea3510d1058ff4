import {
  identifier,
  managedResource,
  type Placement,
  type ResourceType,
  type StateResource,
} from '../../shared/state-document.ts';
import type { Account } from '../console/account.ts';
import { addressOf, type Kind, sameId } from '../ids.ts';
import { idsAt, isObject, type Json } from '../json.ts';
import { attributesOf } from './attributes.ts';
import { respell } from './values.ts';

const SUFFIXES: Readonly<Record<Kind, string>> = {
  profile: 'profile',
  endpoint: 'endpoint',
  route: 'route',
  originGroup: 'origin_group',
  origin: 'origin',
  ruleSet: 'rule_set',
  rule: 'rule',
  customDomain: 'custom_domain',
  securityPolicy: 'security_policy',
  secret: 'secret',
  wafPolicy: 'firewall_policy',
};

function azurerm(suffix: string): ResourceType {
  return { provider: 'hashicorp/azurerm', type: `azurerm_cdn_frontdoor_${suffix}` };
}

/** Names repeat across parents, so a route, an origin and a rule take their parent's name too. */
function placed(id: string, placement: Placement): Placement {
  const { name, parentId, rootId } = addressOf(id);
  const prefix = parentId && parentId !== rootId ? `${addressOf(parentId).name}_` : '';
  return { name: identifier(prefix + name), ...placement };
}

/** One resource of any kind, a WAF policy included. */
export function resourceOf(account: Account, id: string, placement: Placement = {}): StateResource {
  return managedResource(azurerm(SUFFIXES[addressOf(id).kind]), attributesOf(account, id), placed(id, placement));
}

/** A profile and all under it, but for batch rule sets. A WAF policy is under no profile. */
export function profileResources(
  account: Account,
  profileId: string,
  placement: Pick<Placement, 'module'> = {},
): StateResource[] {
  return [account.get(profileId), ...account.list(profileId)]
    .filter(({ properties }) => !properties.batchMode)
    .map(({ id }) => resourceOf(account, id, placement));
}

/** Names the routes that list the domain now. */
export function associationResource(account: Account, domainId: string, placement: Placement = {}): StateResource {
  const { id, name, rootId } = addressOf(domainId);
  const routes = account
    .list(rootId, 'route')
    .filter(({ properties }) => idsAt(properties, 'customDomains').some((linked) => sameId(linked, id)));
  const attributes = {
    id: `${rootId}/associations/${name}`,
    cdn_frontdoor_custom_domain_id: id,
    cdn_frontdoor_route_ids: routes.map((route) => respell(route.id)),
    timeouts: null,
  };
  return managedResource(azurerm('custom_domain_association'), attributes, placed(id, placement));
}

/** The 3.x resource that switches a route's default domain off. */
export function disableLinkResource(account: Account, routeId: string, placement: Placement = {}): StateResource {
  const attributes = {
    id: `${respell(routeId)}/disableLinkToDefaultDomain/5d2f8a47-c1b3-4e69-a70d-84b6e3f91c05`,
    cdn_frontdoor_route_id: respell(routeId),
    cdn_frontdoor_custom_domain_ids: idsAt(account.get(routeId), 'properties.customDomains').map(respell),
    timeouts: null,
  };
  return managedResource(azurerm('route_disable_link_to_default_domain'), attributes, placed(routeId, placement));
}

export interface OverlayOptions extends Placement {
  /** azapi 1.x keeps the body as JSON text, and 2.x as a dynamic value. */
  readonly major?: 1 | 2;
}

/** The type that Terraform stores beside a dynamic value. */
function typeOf(value: unknown): unknown {
  if (Array.isArray(value)) return ['tuple', value.map(typeOf)];
  if (isObject(value))
    return ['object', Object.fromEntries(Object.entries(value).map(([key, field]) => [key, typeOf(field)]))];
  if (value === null) return 'dynamic';
  return typeof value === 'boolean' ? 'bool' : typeof value;
}

/** An `azapi_update_resource` that lays `body` over a resource. The id stays as given, and nothing live changes. */
export function overlayResource(
  id: string,
  body: Json,
  { major = 2, ...placement }: OverlayOptions = {},
): StateResource {
  const { type, name, parentId } = addressOf(id);
  const attributes = {
    id,
    resource_id: id,
    name,
    parent_id: parentId ?? id.replace(/\/providers\/.*/i, ''),
    type: `${type}@2024-02-01`,
    body: major === 1 ? JSON.stringify(body) : { value: body, type: typeOf(body) },
    ignore_casing: false,
    ignore_missing_property: true,
    timeouts: null,
  };
  return managedResource({ provider: 'azure/azapi', type: 'azapi_update_resource' }, attributes, placed(id, placement));
}

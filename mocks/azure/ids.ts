export const SUBSCRIPTION = '7c1e5a90-3d42-4b6f-9a18-52e0c4d7b3a6';
const RESOURCE_GROUP = 'rg-edge';

/** Each kind's resource type, spelled as Terraform spells it. */
const TYPES = {
  profile: 'Microsoft.Cdn/profiles',
  endpoint: 'Microsoft.Cdn/profiles/afdEndpoints',
  route: 'Microsoft.Cdn/profiles/afdEndpoints/routes',
  originGroup: 'Microsoft.Cdn/profiles/originGroups',
  origin: 'Microsoft.Cdn/profiles/originGroups/origins',
  ruleSet: 'Microsoft.Cdn/profiles/ruleSets',
  rule: 'Microsoft.Cdn/profiles/ruleSets/rules',
  customDomain: 'Microsoft.Cdn/profiles/customDomains',
  securityPolicy: 'Microsoft.Cdn/profiles/securityPolicies',
  secret: 'Microsoft.Cdn/profiles/secrets',
  wafPolicy: 'Microsoft.Network/frontDoorWebApplicationFirewallPolicies',
} as const;

export type Kind = keyof typeof TYPES;

const KINDS = new Map(Object.entries(TYPES).map(([kind, type]) => [type.toLowerCase(), kind as Kind]));

export interface Address {
  readonly kind: Kind;
  /** As Terraform spells it. */
  readonly id: string;
  /** As Azure answers: the fixed segments in lower case. */
  readonly azureId: string;
  readonly type: string;
  readonly name: string;
  readonly subscription: string;
  readonly resourceGroup: string;
  /** Absent on a profile and a WAF policy. */
  readonly parentId: string | undefined;
  /** The profile that holds it, or else its own id. */
  readonly rootId: string;
}

export interface Collection {
  readonly kind: Kind;
  /** The subscription, resource group or resource whose members are listed. */
  readonly scope: string;
  readonly parent: Address | undefined;
}

export function sameId(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function isUnder(id: string, ancestor: string): boolean {
  return id.toLowerCase().startsWith(`${ancestor.toLowerCase()}/`);
}

function kindOf(namespace: string, segments: readonly string[]): Kind | undefined {
  return KINDS.get([namespace, ...segments.filter((_, index) => index % 2 === 0)].join('/').toLowerCase());
}

export function parseId(path: string): Address | undefined {
  const match = /^\/subscriptions\/([^/]+)\/resourcegroups\/([^/]+)\/providers\/([^/]+)((?:\/[^/]+\/[^/]+)+)$/i.exec(
    path,
  );
  if (!match) return undefined;
  const [, subscription = '', resourceGroup = '', sentNamespace = '', rest = ''] = match;
  const segments = rest.slice(1).split('/');
  const kind = kindOf(sentNamespace, segments);
  if (!kind) return undefined;

  const [namespace, ...types] = TYPES[kind].split('/');
  const lowerTypes = types.map((type) => type.toLowerCase());
  const spell = (groups: string, fixed: readonly string[]): string =>
    `/subscriptions/${subscription}/${groups}/${resourceGroup}/providers/${namespace}/` +
    fixed.map((type, index) => `${type}/${segments[index * 2 + 1]}`).join('/');
  return {
    kind,
    id: spell('resourceGroups', types),
    azureId: spell('resourcegroups', lowerTypes),
    type: [namespace, ...lowerTypes].join('/'),
    name: segments.at(-1) ?? '',
    subscription,
    resourceGroup,
    parentId: types.length > 1 ? spell('resourceGroups', types.slice(0, -1)) : undefined,
    rootId: spell('resourceGroups', types.slice(0, 1)),
  };
}

export function addressOf(id: string): Address {
  const address = parseId(id);
  if (!address) throw new Error(`Not the id of a Front Door resource: ${id}`);
  return address;
}

export function parseCollection(path: string): Collection | undefined {
  const match = /^(\/subscriptions\/[^/]+(?:\/resourcegroups\/[^/]+)?)\/providers\/([^/]+)\/(.+)$/i.exec(path);
  if (!match) return undefined;
  const [, scope = '', namespace = '', rest = ''] = match;
  const segments = rest.split('/');
  const kind = kindOf(namespace, segments);
  if (!kind || segments.length % 2 === 0) return undefined;
  const parent = parseId(path.slice(0, path.lastIndexOf('/')));
  return segments.length > 1 && !parent ? undefined : { kind, scope: parent?.id ?? scope, parent };
}

export function resourceId(kind: 'profile' | 'wafPolicy', name: string, resourceGroup = RESOURCE_GROUP): string {
  return `/subscriptions/${SUBSCRIPTION}/resourceGroups/${resourceGroup}/providers/${TYPES[kind]}/${name}`;
}

/** The ids of a profile and of anything under it, whether or not that exists. */
export interface ProfileIds {
  readonly id: string;
  endpoint(name: string): string;
  route(endpoint: string, name: string): string;
  originGroup(name: string): string;
  origin(group: string, name: string): string;
  ruleSet(name: string): string;
  rule(set: string, name: string): string;
  domain(name: string): string;
  securityPolicy(name: string): string;
  secret(name: string): string;
}

export function profileIds(name: string, resourceGroup = RESOURCE_GROUP): ProfileIds {
  const id = resourceId('profile', name, resourceGroup);
  return {
    id,
    endpoint: (name) => `${id}/afdEndpoints/${name}`,
    route: (endpoint, name) => `${id}/afdEndpoints/${endpoint}/routes/${name}`,
    originGroup: (name) => `${id}/originGroups/${name}`,
    origin: (group, name) => `${id}/originGroups/${group}/origins/${name}`,
    ruleSet: (name) => `${id}/ruleSets/${name}`,
    rule: (set, name) => `${id}/ruleSets/${set}/rules/${name}`,
    domain: (name) => `${id}/customDomains/${name}`,
    securityPolicy: (name) => `${id}/securityPolicies/${name}`,
    secret: (name) => `${id}/secrets/${name}`,
  };
}

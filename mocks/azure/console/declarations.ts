import { type ProfileIds, profileIds } from '../ids.ts';
import type { Json } from '../json.ts';

type Named<T> = Readonly<Record<string, T>>;

export type Sku = 'Standard_AzureFrontDoor' | 'Premium_AzureFrontDoor';

/** ARM properties, with the references given by name. With no domains, the default domain is on. */
export interface RouteDeclaration extends Json {
  readonly originGroup: string;
  readonly domains?: readonly string[];
  readonly ruleSets?: readonly string[];
}

export interface OriginGroupDeclaration extends Json {
  /** A host name, or ARM properties. */
  readonly origins: Named<string | Json>;
}

export interface SecurityPolicyDeclaration {
  /** The id of a WAF policy. */
  readonly waf: string;
  readonly domains?: readonly string[];
  readonly endpoints?: readonly string[];
}

/** A profile in brief. Every key is a resource's name. */
export interface ProfileDeclaration {
  readonly name: string;
  readonly resourceGroup?: string;
  readonly sku?: Sku;
  readonly tags?: Named<string>;
  /** The name of a Key Vault certificate. */
  readonly secrets?: Named<string>;
  /** A host name, which is then approved; or ARM properties, and it stays pending. */
  readonly domains?: Named<string | Json>;
  readonly originGroups?: Named<OriginGroupDeclaration>;
  /** Each set's rules as ARM properties. They are ordered as given. */
  readonly ruleSets?: Named<Named<Json>>;
  readonly batchRuleSets?: Named<Named<Json>>;
  /** Each endpoint's routes. */
  readonly endpoints?: Named<Named<RouteDeclaration>>;
  readonly securityPolicies?: Named<SecurityPolicyDeclaration>;
}

type Write = readonly [id: string, body: Json];

export function references(...ids: string[]): { id: string }[] {
  return ids.map((id) => ({ id }));
}

function each<T>(named: Named<T> | undefined, writes: (name: string, value: T, index: number) => Write[]): Write[] {
  return Object.entries(named ?? {}).flatMap(([name, value], index) => writes(name, value, index));
}

function hosted(value: string | Json): Json {
  return { properties: typeof value === 'string' ? { hostName: value } : value };
}

function routeBody(ids: ProfileIds, { originGroup, domains = [], ruleSets = [], ...rest }: RouteDeclaration): Json {
  return {
    properties: {
      originGroup: { id: ids.originGroup(originGroup) },
      customDomains: references(...domains.map(ids.domain)),
      ruleSets: references(...ruleSets.map(ids.ruleSet)),
      linkToDefaultDomain: domains.length > 0 ? 'Disabled' : 'Enabled',
      ...rest,
    },
  };
}

function securityPolicyBody(ids: ProfileIds, { waf, domains = [], endpoints = [] }: SecurityPolicyDeclaration): Json {
  const covered = references(...domains.map(ids.domain), ...endpoints.map(ids.endpoint));
  const associations = [{ domains: covered, patternsToMatch: ['/*'] }];
  return { properties: { parameters: { type: 'WebApplicationFirewall', wafPolicy: { id: waf }, associations } } };
}

function secretBody(ids: ProfileIds, certificate: string): Json {
  const id = ids.id.replace(/Microsoft\.Cdn\/.*/, `Microsoft.KeyVault/vaults/kv-edge/secrets/${certificate}`);
  return { properties: { parameters: { type: 'CustomerCertificate', secretSource: { id }, useLatestVersion: true } } };
}

/** The PUTs that build a profile, in an order that the service accepts. */
export function writesOf(profile: ProfileDeclaration): Write[] {
  const ids = profileIds(profile.name, profile.resourceGroup);
  const { sku = 'Premium_AzureFrontDoor', tags } = profile;
  const loadBalancingSettings = { sampleSize: 4, successfulSamplesRequired: 3, additionalLatencyInMilliseconds: 50 };
  return [
    [ids.id, { location: 'global', sku: { name: sku }, tags, properties: { originResponseTimeoutSeconds: 120 } }],
    ...each(profile.secrets, (name, certificate) => [[ids.secret(name), secretBody(ids, certificate)]]),
    ...each(profile.domains, (name, domain) => [[ids.domain(name), hosted(domain)]]),
    ...each(profile.originGroups, (group, { origins, ...rest }) => [
      [ids.originGroup(group), { properties: { loadBalancingSettings, ...rest } }],
      ...each(origins, (name, origin) => [[ids.origin(group, name), hosted(origin)]]),
    ]),
    ...each(profile.ruleSets, (set, rules) => [
      [ids.ruleSet(set), {}],
      ...each(rules, (name, rule, index) => [[ids.rule(set, name), { properties: { order: index + 1, ...rule } }]]),
    ]),
    ...each(profile.batchRuleSets, (set, named) => {
      const rules = Object.entries(named).map(([ruleName, rule], index) => ({ ruleName, order: index + 1, ...rule }));
      return [[ids.ruleSet(set), { properties: { batchMode: true, rules } }]];
    }),
    ...each(profile.endpoints, (endpoint, routes) => [
      [ids.endpoint(endpoint), { location: 'global' }],
      ...each(routes, (name, route) => [[ids.route(endpoint, name), routeBody(ids, route)]]),
    ]),
    ...each(profile.securityPolicies, (name, policy) => [[ids.securityPolicy(name), securityPolicyBody(ids, policy)]]),
  ];
}

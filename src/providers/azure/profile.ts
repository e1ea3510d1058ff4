// A profile as a set of parts. State, live and the target of a repair all have this form.
import { oncePerObject } from '../../core/collections.ts';
import { type Group, isGroup, keysAt, textAt, type Value, valueAt } from '../../core/value/value.ts';
import { type Layout, SHAPES } from './fields/layouts.ts';
import { FIREWALL_ID, PROTECTED_DOMAINS } from './fields/protection.ts';
import type { Table } from './fields/rows.ts';
import { type ArmId, type Kind, parseId, referent } from './ids.ts';

export interface Part {
  id: ArmId;
  layout: Layout;
  fields: Group;
}

/** By key. */
export type Profile<P extends Part = Part> = ReadonlyMap<string, P>;

export const DOMAINS = 'cdn_frontdoor_custom_domain_ids';
export const DEFAULT_DOMAIN = 'link_to_default_domain';
export const PATTERNS = 'patterns_to_match';
export const RULE_SETS = 'cdn_frontdoor_rule_set_ids';
export const RULE_SET_ORDER = 'rule_set_order';

/** They steer requests, so the order of writes and the warnings follow from them. */
export const STEERING = [
  'enabled',
  DOMAINS,
  DEFAULT_DOMAIN,
  PATTERNS,
  'supported_protocols',
  'cdn_frontdoor_origin_group_id',
  RULE_SETS,
  'security_policies',
];

export function partsOf<P extends Part>(profile: Profile<P>, kind: Kind, parent?: ArmId): P[] {
  return [...profile.values()].filter(({ id }) => id.kind === kind && (!parent || id.parent?.key === parent.key));
}

export function isEnabled(part: Part | undefined): boolean {
  return part !== undefined && valueAt(part.fields, 'enabled') !== false;
}

export function hasDefaultDomain({ fields }: Part): boolean {
  return valueAt(fields, DEFAULT_DOMAIN) === true;
}

export function domainsOf({ id, fields }: Part): ArmId[] {
  return keysAt(fields, DOMAINS).map((name) => referent(id, 'custom-domain', name));
}

/** What a route answers on: its custom domains, and its endpoint, which stands for the default domain. */
export function hostsOf(route: Part): ArmId[] {
  return [...domainsOf(route), ...(hasDefaultDomain(route) && route.id.parent ? [route.id.parent] : [])];
}

export function originGroupOf({ id, fields }: Part): ArmId | undefined {
  const name = textAt(fields, 'cdn_frontdoor_origin_group_id');
  return name ? referent(id, 'origin-group', name) : undefined;
}

export function ruleSetOrderIn(fields: Group | undefined): string[] {
  return textAt(fields, RULE_SET_ORDER)?.split(', ').filter(Boolean) ?? [];
}

export function hasEnabledOrigin(profile: Profile, originGroup: ArmId): boolean {
  return partsOf(profile, 'origin', originGroup).some(isEnabled);
}

export function protectedBy({ id, fields }: Part): ArmId[] {
  return keysAt(fields, ...PROTECTED_DOMAINS).map((name) => referent(id, 'custom-domain', name));
}

export function policiesOn<P extends Part>(profile: Profile<P>, host: ArmId): P[] {
  return partsOf(profile, 'security-policy').filter((policy) => includes(protectedBy(policy), host));
}

/** The routes that are switched on, at an endpoint that is too. */
export function activeRoutes<P extends Part>(profile: Profile<P>): P[] {
  return partsOf(profile, 'route').filter(
    (route) => isEnabled(route) && isEnabled(profile.get(route.id.parent?.key ?? '')),
  );
}

/** What a security policy names as its WAF policy. */
export function firewallIdOf(policy: Part | undefined): ArmId | undefined {
  return parseId(textAt(policy?.fields, ...FIREWALL_ID) ?? '');
}

export function includes(ids: readonly ArmId[], { key }: ArmId): boolean {
  return ids.some((id) => id.key === key);
}

/** Every other part that its fields name. Remembered, since the planner asks at every step. */
export const referencesOf = oncePerObject((part: Part) =>
  referencesIn(SHAPES[part.layout].fields, part.fields, part.id),
);

function referencesIn(table: Table, fields: Value, owner: ArmId): ArmId[] {
  return Object.entries(table).flatMap(([name, row]) => {
    const value = valueAt(fields, name);
    if ('fields' in row && isGroup(value)) {
      const elements = row.type === 'block' ? [value] : Object.values(value.entries);
      return elements.flatMap((element) => referencesIn(row.fields, element, owner));
    }
    const { refersTo } = row;
    if (!refersTo || !value) return [];
    return (typeof value === 'string' ? [value] : keysAt(value)).map((short) => referent(owner, refersTo, short));
  });
}

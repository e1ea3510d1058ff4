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

export type Profile<P extends Part = Part> = Omit<EditableProfile<P>, 'set' | 'delete'>;

export const DOMAINS = 'cdn_frontdoor_custom_domain_ids';
export const DEFAULT_DOMAIN = 'link_to_default_domain';
export const ORIGIN_GROUP_ID = 'cdn_frontdoor_origin_group_id';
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
  ORIGIN_GROUP_ID,
  RULE_SETS,
  'security_policies',
];

/** The keys under which an index lists a part. */
type Keys = (part: Part) => string[];

const BY_KIND: Keys = ({ id }) => [id.kind];
const BY_PARENT: Keys = ({ id }) => (id.parent ? [id.parent.key] : []);
const BY_USED: Keys = (part) => [...referencesOf(part), firewallIdOf(part)].flatMap((used) => used?.key ?? []);
const BY_PROTECTED: Keys = (part) => protectedBy(part).map(({ key }) => key);

/** It finds a part's relatives without a search. Each index is made when it is first needed. */
export class EditableProfile<P extends Part = Part> {
  readonly #parts = new Map<string, P>();
  readonly #indexes = new Map<Keys, Map<string, Set<P>>>();

  /** Of two with one id, the later counts. */
  constructor(parts: readonly P[] = []) {
    for (const part of parts) this.#parts.set(part.id.key, part);
  }

  get all(): P[] {
    return [...this.#parts.values()];
  }

  get(id: ArmId | undefined): P | undefined {
    return id && this.#parts.get(id.key);
  }

  has({ key }: ArmId): boolean {
    return this.#parts.has(key);
  }

  set(part: P): void {
    this.#unlist(part.id);
    this.#parts.set(part.id.key, part);
    for (const [keys, index] of this.#indexes) addTo(index, keys, part);
  }

  delete(id: ArmId): void {
    this.#unlist(id);
    this.#parts.delete(id.key);
  }

  ofKind(...kinds: Kind[]): P[] {
    return kinds.flatMap((kind) => this.#listed(BY_KIND, kind));
  }

  childrenOf({ key }: ArmId, kind?: Kind): P[] {
    return this.#listed(BY_PARENT, key).filter(({ id }) => !kind || id.kind === kind);
  }

  /** Those whose fields name it. */
  usersOf({ key }: ArmId, kind?: Kind): P[] {
    return this.#listed(BY_USED, key).filter(({ id }) => !kind || id.kind === kind);
  }

  policiesOn({ key }: ArmId): P[] {
    return this.#listed(BY_PROTECTED, key);
  }

  hasEnabledOrigin(originGroup: ArmId | undefined): boolean {
    return originGroup !== undefined && this.childrenOf(originGroup).some(isEnabled);
  }

  /** The routes that are switched on, at an endpoint that is too. */
  activeRoutes(): P[] {
    return this.ofKind('route').filter((route) => isEnabled(route) && isEnabled(this.get(route.id.parent)));
  }

  #listed(keys: Keys, key: string): P[] {
    const index = this.#indexes.get(keys) ?? new Map<string, Set<P>>();
    if (!this.#indexes.has(keys)) for (const part of this.#parts.values()) addTo(index, keys, part);
    this.#indexes.set(keys, index);
    return [...(index.get(key) ?? [])];
  }

  #unlist(id: ArmId): void {
    const part = this.get(id);
    if (part) for (const [keys, index] of this.#indexes) for (const key of keys(part)) index.get(key)?.delete(part);
  }
}

function addTo<P extends Part>(index: Map<string, Set<P>>, keys: Keys, part: P): void {
  for (const key of keys(part)) index.set(key, (index.get(key) ?? new Set<P>()).add(part));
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
  const name = textAt(fields, ORIGIN_GROUP_ID);
  return name ? referent(id, 'origin-group', name) : undefined;
}

export function ruleSetOrderIn(fields: Group | undefined): string[] {
  return textAt(fields, RULE_SET_ORDER)?.split(', ').filter(Boolean) ?? [];
}

export function protectedBy({ id, fields }: Part): ArmId[] {
  return keysAt(fields, ...PROTECTED_DOMAINS).map((name) => referent(id, 'custom-domain', name));
}

/** Those of a security policy's hosts that a route of the profile answers on. */
export function servedBehind(policy: Part, profile: Profile): ArmId[] {
  const served = profile.activeRoutes().flatMap(hostsOf);
  return protectedBy(policy).filter((host) => includes(served, host));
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

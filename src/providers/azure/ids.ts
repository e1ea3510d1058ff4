// ARM spells one id in many ways, so objects are known by a key: the whole id in lower case.
import { quoted } from '../../core/text/words.ts';

interface KindOf {
  segment: string;
  noun: string;
  parent?: string;
  namespace?: string;
}

/** In the order in which a profile is built. */
export const KINDS = {
  profile: { segment: 'profiles', noun: 'profile', namespace: 'Microsoft.Cdn' },
  'firewall-policy': {
    segment: 'frontDoorWebApplicationFirewallPolicies',
    noun: 'WAF policy',
    namespace: 'Microsoft.Network',
  },
  secret: { segment: 'secrets', noun: 'secret', parent: 'profile' },
  endpoint: { segment: 'afdEndpoints', noun: 'endpoint', parent: 'profile' },
  'origin-group': { segment: 'originGroups', noun: 'origin group', parent: 'profile' },
  'custom-domain': { segment: 'customDomains', noun: 'domain', parent: 'profile' },
  'rule-set': { segment: 'ruleSets', noun: 'rule set', parent: 'profile' },
  origin: { segment: 'origins', noun: 'origin', parent: 'origin-group' },
  rule: { segment: 'rules', noun: 'rule', parent: 'rule-set' },
  route: { segment: 'routes', noun: 'route', parent: 'endpoint' },
  'security-policy': { segment: 'securityPolicies', noun: 'security policy', parent: 'profile' },
} as const satisfies Record<string, KindOf>;

export type Kind = keyof typeof KINDS;

/** What leads a request from a domain to an origin. */
export const ROUTING: readonly Kind[] = ['profile', 'custom-domain', 'endpoint', 'route', 'origin-group', 'origin'];

export const BUILD_ORDER = Object.keys(KINDS) as Kind[];

export interface ArmId {
  kind: Kind;
  key: string;
  /** As Terraform spells it: camel-case segments, and names in their own case. */
  path: string;
  name: string;
  parent?: ArmId;
}

const SCOPED = /^\/subscriptions\/([^/]+)\/resourcegroups\/([^/]+)\/providers\/([^/]+)((?:\/[^/]+\/[^/]+)+)\/?$/i;

export function parseId(text: string): ArmId | undefined {
  const [, subscription, resourceGroup, namespace = '', rest = ''] = SCOPED.exec(text) ?? [];
  let id: ArmId | undefined;
  for (const [, segment = '', name = ''] of rest.matchAll(/\/([^/]+)\/([^/]+)/g)) {
    const kind = kindsUnder(id?.kind).find((candidate) => isSameText(KINDS[candidate].segment, segment));
    if (!kind) return undefined;
    const about: KindOf = KINDS[kind];
    if (!id && !isSameText(about.namespace, namespace)) return undefined;
    const scope = `/subscriptions/${subscription}/resourceGroups/${resourceGroup}/providers/${about.namespace}`;
    const path = `${id?.path ?? scope}/${about.segment}/${name}`;
    id = { kind, key: path.toLowerCase(), path, name, parent: id };
  }
  return id;
}

/** The object that an id names or, for a resource that exists only in state, the one that it hangs from. */
export function nearestId(text: string): ArmId | undefined {
  return parseId(text) ?? parseId(text.replace(/\/[^/]+\/[^/]+$/, ''));
}

export function childId(parent: ArmId, kind: Kind, name: string): ArmId {
  const path = `${listPath(parent, kind)}/${name}`;
  return { kind, key: path.toLowerCase(), path, name, parent };
}

export function listPath(parent: ArmId, kind: Kind): string {
  return `${parent.path}/${KINDS[kind].segment}`;
}

/** As the allow-list spells it, with no names. */
export function listPattern(kind: Kind): string {
  const about = KINDS[kind];
  const scope =
    'parent' in about
      ? `${listPattern(about.parent)}/*`
      : `/subscriptions/*/resourceGroups/*/providers/${about.namespace}`;
  return `${scope}/${about.segment}`;
}

export function kindsUnder(parent: Kind | undefined): Kind[] {
  return BUILD_ORDER.filter((kind) => (KINDS[kind] as KindOf).parent === parent);
}

/** The profile that an object belongs to. A WAF policy belongs to none, and is its own root. */
export function rootOf(id: ArmId): ArmId {
  return id.parent ? rootOf(id.parent) : id;
}

export function subscriptionOf({ key }: ArmId): string {
  return key.split('/')[2] ?? '';
}

export function resourceGroupOf({ path }: ArmId): string {
  return path.split('/')[4] ?? '';
}

/** How a field names another object of its profile: by its name alone, and an endpoint by `endpoint/name`. */
export function shortName(reference: string): string {
  const id = parseId(reference);
  if (!id) return reference.toLowerCase();
  return `${id.kind === 'endpoint' ? 'endpoint/' : ''}${id.name.toLowerCase()}`;
}

/** The inverse of `shortName`, for a field of `owner` that refers to objects of `kind`. */
export function referent(owner: ArmId, kind: Kind, short: string): ArmId {
  const endpoint = /^endpoint\/(.+)/.exec(short)?.[1];
  return childId(rootOf(owner), endpoint ? 'endpoint' : kind, endpoint ?? short);
}

/** `route “api”`. */
export function titleOf({ kind, name }: ArmId): string {
  return `${KINDS[kind].noun} ${quoted(name)}`;
}

export function isSameText(a: unknown, b: unknown): boolean {
  return String(a).toLowerCase() === String(b).toLowerCase();
}

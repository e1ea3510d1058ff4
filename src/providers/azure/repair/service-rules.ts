// The rules that Front Door enforces on each single write, so that a plan can be tried before anything is sent.

import { keysAt, valueAt } from '../../../core/value/value.ts';
import { type ArmId, titleOf } from '../ids.ts';
import {
  domainsOf,
  hostsOf,
  includes,
  isEnabled,
  PATTERNS,
  type Part,
  type Profile,
  protectedBy,
  referencesOf,
} from '../profile.ts';

/** Why the service would refuse to write `part`, if it would. */
export function refusalToWrite(profile: Profile, part: Part): string | undefined {
  const { id } = part;
  const absent = [...(id.parent ? [id.parent] : []), ...referencesOf(part)].find((one) => !profile.has(one));
  if (absent) return `The ${titleOf(id)} needs ${titleOf(absent)}, which would not exist.`;
  const empty = referencesOf(part).find((one) => one.kind === 'origin-group' && !profile.hasEnabledOrigin(one));
  if (empty) return `The ${titleOf(id)} cannot be written while ${titleOf(empty)} has no enabled origin.`;
  if (id.kind === 'route') return refusalOfRoute(profile, part);
  if (id.kind === 'security-policy' && protectedBy(part).length === 0)
    return `The ${titleOf(id)} would cover no domain.`;
  return id.kind === 'origin' && !isEnabled(part) ? refusalToLoseOrigin(profile, id) : undefined;
}

export function refusalToDelete(profile: Profile, id: ArmId): string | undefined {
  const [dependant] = [...profile.childrenOf(id), ...profile.usersOf(id)];
  if (dependant) return `The ${titleOf(id)} cannot be deleted while ${titleOf(dependant.id)} needs it.`;
  return id.kind === 'origin' ? refusalToLoseOrigin(profile, id) : undefined;
}

function refusalOfRoute(profile: Profile, route: Part): string | undefined {
  const subject = `The ${titleOf(route.id)}`;
  if (hostsOf(route).length === 0)
    return `${subject} would have no custom domain and its default domain off, and Azure requires one or the other.`;
  if (valueAt(route.fields, 'https_redirect_enabled') === true && protocolsOf(route).length < 2)
    return `${subject} would redirect to HTTPS without accepting both protocols.`;
  if (keysAt(route.fields, PATTERNS).length === 0 || protocolsOf(route).length === 0)
    return `${subject} would match no request.`;
  return profile
    .ofKind('route')
    .map((other) => clashBetween(route, other))
    .find(Boolean);
}

/** Why two routes cannot exist together. A disabled route is taken to keep its claims. */
export function clashBetween(route: Part, other: Part): string | undefined {
  if (route.id.key === other.id.key) return undefined;
  if (route.id.parent?.key !== other.id.parent?.key) {
    const taken = domainsOf(route).find((domain) => includes(domainsOf(other), domain));
    return taken && `The ${titleOf(taken)} is on ${titleOf(other.id)}, and a domain can serve only one endpoint.`;
  }
  const patternsOf = ({ fields }: Part): string[] => keysAt(fields, PATTERNS).map((pattern) => pattern.toLowerCase());
  const pattern = patternsOf(route).find((one) => patternsOf(other).includes(one));
  if (!pattern || !protocolsOf(route).some((protocol) => protocolsOf(other).includes(protocol))) return undefined;
  const host = hostsOf(route).find((one) => includes(hostsOf(other), one));
  const where = host?.kind === 'endpoint' ? 'the default domain' : host && titleOf(host);
  return where && `The ${titleOf(route.id)} and ${titleOf(other.id)} would both match the same path on ${where}.`;
}

function refusalToLoseOrigin(profile: Profile, { key, parent }: ArmId): string | undefined {
  if (!parent) return undefined;
  const enabled = profile.childrenOf(parent).filter(isEnabled);
  if (enabled.length !== 1 || enabled[0]?.id.key !== key) return undefined;
  const [user] = profile.usersOf(parent);
  return user && `The ${titleOf(parent)} would have no enabled origin while ${titleOf(user.id)} uses it.`;
}

function protocolsOf({ fields }: Part): string[] {
  return keysAt(fields, 'supported_protocols');
}

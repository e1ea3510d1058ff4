// Undoes chosen differences in a version's hostnames. It starts from the live ones, so that all else in them stays.
import { groupBy } from '../../../core/collections.ts';
import { isObject, own } from '../../../core/value/json.ts';
import type { Path } from '../../../core/value/value.ts';
import type { Hostname } from '../api/schemas.ts';
import { apiName, writable } from '../fields/raw-hostnames.ts';
import { CCM_SETTINGS, hostname as canonical } from '../fields/tables.ts';

export function restoreHostnames(good: readonly Hostname[], live: readonly Hostname[], paths: Path[]): Hostname[] {
  const byName = (hostnames: readonly Hostname[]): Map<string, Hostname> =>
    new Map(hostnames.map((one) => [canonical(one.cnameFrom), one]));
  const [originals, restored] = [byName(good), byName(live)];
  const chosen = paths.filter(([field]) => field === 'hostnames');
  for (const [name, its] of groupBy(chosen, ([, key = '']) => key)) {
    const [original, current] = [originals.get(name), restored.get(name)];
    if (!original) restored.delete(name);
    else if (!current) restored.set(name, original);
    else
      restored.set(
        name,
        its.reduce((one, path) => takeBack(path.slice(2), original, one), current),
      );
  }
  return [...restored.values()].map(writable);
}

function takeBack([field = '', setting, member]: Path, original: Hostname, live: Hostname): Hostname {
  if (field === 'cname_to') return { ...live, cnameTo: original.cnameTo, edgeHostnameId: original.edgeHostnameId };
  // An older provider's state has no certificate ids, so no difference brings them along.
  if (field === 'cert_provisioning_type')
    return { ...live, certProvisioningType: original.certProvisioningType, ccmCertificates: original.ccmCertificates };
  const block = own(CCM_SETTINGS, field);
  const key = apiName(field, block);
  const [from, to] = [original[key], live[key]];
  if (!setting || !isObject(from) || !isObject(to)) return { ...live, [key]: from };
  const inner = apiName(setting, own(block?.fields ?? {}, setting));
  const value = member === undefined ? from[inner] : withMember(member, from[inner], to[inner]);
  return { ...live, [key]: { ...to, [inner]: value } };
}

/** The live list, with this one member as the original has it. */
function withMember(member: string, original: unknown, live: unknown): unknown[] {
  const membersOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);
  return [...membersOf(live).filter((one) => one !== member), ...membersOf(original).filter((one) => one === member)];
}

// Domains that a plan leaves outside the WAF.

import type { Hazard } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange } from '../../../core/review/plan.ts';
import { count } from '../../../core/text/words.ts';
import { isGroup, valueAt } from '../../../core/value/value.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { WITHOUT_WAF } from '../findings/index.ts';
import { type ArmId, rootOf, shortName, titleOf } from '../ids.ts';
import { DEFAULT_DOMAIN, domainsOf, hasDefaultDomain, servedBehind } from '../profile.ts';
import { hostIn, type PlannedProfiles, type ProfileRule } from './planned-profiles.ts';

export const PROTECTION_RULES: ProfileRule[] = [
  { check: lostProtection, reads: { 'security-policy': [PROTECTED_DOMAINS] } },
  { check: waysAround, reads: { route: [[DEFAULT_DOMAIN]] } },
];

function lostProtection(profiles: PlannedProfiles): Hazard[] {
  const { before, after, changeTo, changes, isUncertain, unplaced } = profiles;
  // An id that is not known yet is not that of a domain which stays.
  const stays = (host: ArmId): boolean => {
    const change = changeTo(before.get(host));
    return change !== undefined && !destroys(change);
  };
  const mayCover = (host: ArmId): boolean =>
    unplaced.has('security-policy') ||
    after
      .childrenOf(rootOf(host), 'security-policy')
      .some(
        (policy) =>
          isUncertain(policy, ...PROTECTED_DOMAINS) && !(stays(host) && namesOnlyNew(changeTo(policy), changes)),
      );

  return before.ofKind('security-policy').flatMap((policy): Hazard[] => {
    const change = changeTo(policy);
    const hosts = servedBehind(policy, after);
    if (!change || change.action === 'none' || hosts.length === 0) return [];
    const bare = hosts.filter((host) => after.policiesOn(host).length === 0 && !mayCover(host));
    const base = { rule: WITHOUT_WAF, address: change.address };
    if (bare.length === 0 && destroys(change) && !change.isDeletedLast) {
      const title = `The WAF is off while ${titleOf(policy.id)} is made again`;
      const message = `The apply deletes ${titleOf(policy.id)} before its successor exists, so ${count(hosts.length, 'domain')} would be served with no WAF in between.`;
      const advice = 'From azurerm 4.46 on, its domains change in place. Otherwise choose a quiet time.';
      return [{ ...base, severity: 'medium', path: [], title, message, advice }];
    }
    return bare.map((host) => ({
      ...base,
      severity: 'high',
      path: [...PROTECTED_DOMAINS, shortName(host.path)],
      title: `${hostIn(before, host)} loses its WAF`,
      message: `${hostIn(before, host)} is still served after the apply, and no security policy covers it any more.`,
      advice: 'Keep it in a security policy, or take it off its routes first.',
    }));
  });
}

/** Whether its domains are listed, and the plan makes one that an unknown id among them can stand for. */
function namesOnlyNew(policy: PlannedChange | undefined, changes: readonly PlannedChange[]): boolean {
  const isListed = isGroup(valueAt(policy?.after?.fields, ...PROTECTED_DOMAINS));
  return isListed && changes.some(({ kind, action }) => kind === 'custom-domain' && action === 'create');
}

/** A default domain that is switched on, and reaches the origins of protected domains with no WAF. */
function waysAround({ before, after, written, isUncertain, unplaced }: PlannedProfiles): Hazard[] {
  const isOpen = unplaced.has('security-policy');
  if (isOpen || after.ofKind('security-policy').some((policy) => isUncertain(policy, ...PROTECTED_DOMAINS))) return [];
  return written.flatMap(({ change, part: route }): Hazard[] => {
    const [earlier, endpoint] = [before.get(route.id), route.id.parent];
    if (!earlier || !endpoint || hasDefaultDomain(earlier) || !hasDefaultDomain(route)) return [];
    const isCovered = (host: ArmId): boolean => after.policiesOn(host).length > 0;
    if (isCovered(endpoint) || !domainsOf(route).some(isCovered)) return [];
    return [
      {
        rule: WITHOUT_WAF,
        severity: 'medium',
        address: change.address,
        path: [DEFAULT_DOMAIN],
        title: `${hostIn(after, endpoint)} opens a way around the WAF`,
        message: `The ${titleOf(route.id)} would also answer on ${hostIn(after, endpoint)}, which no security policy covers.`,
        advice: 'Add the endpoint to the security policy, or leave the default domain off.',
      },
    ];
  });
}

// Hazards to the WAF.

import { comparePlanned } from '../../../core/compare.ts';
import { type Difference, formatPath } from '../../../core/difference.ts';
import type { Hazard } from '../../../core/hazard.ts';
import { destroys } from '../../../core/plan.ts';
import { type Group, isGroup, keysAt, type Value, valueAt } from '../../../core/value.ts';
import { count, quoted } from '../../../core/words.ts';
import { FIREWALL_POLICY, PROTECTED_DOMAINS } from '../fields/protection.ts';
import { WITHOUT_WAF } from '../findings.ts';
import { type ArmId, rootOf, shortName, titleOf } from '../ids.ts';
import { activeRoutes, hostsOf, includes, partsOf, policiesOn, protectedBy } from '../profile.ts';
import { idOf } from '../state/declared.ts';
import { hostIn, type Scene } from './scene.ts';

export function lostProtection(scene: Scene): Hazard[] {
  const { before, after, changeTo, isUncertain, unplaced } = scene;
  const served = activeRoutes(after).flatMap(hostsOf);
  const mayCover = (host: ArmId): boolean =>
    unplaced.has('security-policy') ||
    partsOf(after, 'security-policy', rootOf(host)).some((policy) => isUncertain(policy, ...PROTECTED_DOMAINS));

  return partsOf(before, 'security-policy').flatMap((policy): Hazard[] => {
    const change = changeTo(policy);
    const hosts = protectedBy(policy).filter((host) => includes(served, host));
    if (!change || change.action === 'none' || hosts.length === 0) return [];
    const bare = hosts.filter((host) => policiesOn(after, host).length === 0 && !mayCover(host));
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

const SWITCHES = ['enabled', 'mode', 'request_body_check_enabled'];
const LENIENT: readonly (Value | undefined)[] = ['Allow', 'Log', 'Detection', false];

export function weakenedFirewalls({ changes }: Scene): Hazard[] {
  return changes.flatMap(({ kind, address, before, after }): Hazard[] => {
    if (kind !== 'firewall-policy' || !before || !after || before.fault || after.fault) return [];
    const { differences } = comparePlanned(FIREWALL_POLICY.fields, before.fields, after.fields);
    const name = `WAF policy ${quoted(idOf(before)?.name ?? address)}`;
    return differences.filter(weakens).map((difference) => {
      const { path } = difference;
      // An exclusion or an override is everyday tuning. The rest takes a whole defence away.
      const isNarrow = path.includes('exclusion') || path.includes('override');
      return {
        rule: 'azure/waf-weakened',
        severity: isNarrow ? 'medium' : 'high',
        address,
        path,
        title: `The ${name} is weakened at ${formatPath(path)}`,
        message: `With ${formatPath(path)} ${difference.kind}, ${name} lets through ${isNarrow ? 'some ' : ''}requests that it stops now, on every domain that it protects.`,
        advice: 'Check that this is meant. Against a false positive, prefer an exclusion on the one rule that matched.',
      };
    });
  });
}

function weakens({ path, kind, state, live }: Difference): boolean {
  const [field = ''] = path;
  if (SWITCHES.includes(field)) return LENIENT.includes(live);
  if (field !== 'custom_rule' && field !== 'managed_rule') return false;
  if (kind === 'removed') return path.length === 2 && isStrict(state);
  if (kind === 'added') return path.includes('exclusion') || (isGroup(live) && loosens(live, field));
  const isSwitch = path.at(-1) === 'enabled' || path.at(-1) === 'action';
  return isSwitch && LENIENT.includes(live) && !LENIENT.includes(state);
}

function isStrict(rule: Value | undefined): boolean {
  return ['enabled', 'action'].every((name) => !LENIENT.includes(valueAt(rule, name)));
}

/** A new custom rule loosens only by allowing. A new override does by any exclusion or lenient rule in it. */
function loosens(added: Group, field: string): boolean {
  if (field === 'custom_rule') return valueAt(added, 'action') === 'Allow' && valueAt(added, 'enabled') !== false;
  if (valueAt(added, 'version') !== undefined) return false;
  const rules = keysAt(added, 'rule').map((id) => valueAt(added, 'rule', id));
  return [added, ...rules].some((one) => keysAt(one, 'exclusion').length > 0 || !isStrict(one));
}

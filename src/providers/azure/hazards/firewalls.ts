// WAF policies that would stop less than they do now.

import { comparePlanned } from '../../../core/diff/compare.ts';
import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { quoted } from '../../../core/text/words.ts';
import { type Group, group, isGroup, isSameValue, keysAt, type Value, valueAt } from '../../../core/value/value.ts';
import { FIREWALL_ID, FIREWALL_POLICY } from '../fields/protection.ts';
import { titleOf } from '../ids.ts';
import { idOf } from '../kinds/declared.ts';
import { firewallIdOf } from '../profile.ts';
import type { PlannedProfiles, ProfileRule } from './planned-profiles.ts';

export const WEAKENED = 'azure/waf-weakened';

const SWITCHES = ['enabled', 'mode', 'request_body_check_enabled'];
const RULE_LISTS = ['custom_rule', 'managed_rule'];
const RULE_PATHS = RULE_LISTS.flatMap((list) => [[list], [list, '*', 'action'], [list, '*', 'enabled']]);
const LENIENT: readonly (Value | undefined)[] = ['Allow', 'Log', 'Detection', false];

export const FIREWALL_RULES: ProfileRule[] = [
  { check: swappedFirewalls, reads: { 'security-policy': [FIREWALL_ID] } },
  { check: weakenedFirewalls, reads: { 'firewall-policy': [...SWITCHES.map((name) => [name]), ...RULE_PATHS] } },
];

function weakenedFirewalls({ changes }: PlannedProfiles): Hazard[] {
  return changes.flatMap(({ kind, address, before, after }): Hazard[] => {
    if (kind !== 'firewall-policy' || !before || !after || before.fault || after.fault) return [];
    const name = `WAF policy ${quoted(idOf(before)?.name ?? address)}`;
    return weakenings(before.fields, after.fields).map(({ path, kind: how }) => ({
      rule: WEAKENED,
      severity: isNarrow({ path }) ? 'medium' : 'high',
      address,
      path,
      title: `The ${name} is weakened at ${formatPath(path)}`,
      message: `With ${formatPath(path)} ${how}, ${name} lets through ${isNarrow({ path }) ? 'some ' : ''}requests that it stops now, on every domain that it protects.`,
      advice: 'Check that this is meant. Against a false positive, prefer an exclusion on the one rule that matched.',
    }));
  });
}

/** A security policy that is pointed at another WAF policy, which stops less. */
function swappedFirewalls({ before, after, written }: PlannedProfiles): Hazard[] {
  return written.flatMap(({ change, part }): Hazard[] => {
    const [was, becomes] = [before.get(firewallIdOf(before.get(part.id))), after.get(firewallIdOf(part))];
    if (!was || !becomes || was.id.key === becomes.id.key) return [];
    const lost = weakenings(was.fields, becomes.fields);
    const worst = lost.find((one) => !isNarrow(one)) ?? lost[0];
    if (!worst) return [];
    return [
      {
        rule: WEAKENED,
        severity: isNarrow(worst) ? 'medium' : 'high',
        address: change.address,
        path: FIREWALL_ID,
        title: `The ${titleOf(part.id)} gets a weaker WAF policy`,
        message: `The apply puts ${titleOf(becomes.id)} in the place of ${titleOf(was.id)}. It is weaker at ${formatPath(worst.path)}, so it lets through requests that are stopped now.`,
        advice: 'Make the new policy as strict as the old one before you switch to it.',
      },
    ];
  });
}

/** An exclusion or an override is everyday tuning. The rest takes a whole defence away. */
function isNarrow({ path }: Pick<Difference, 'path'>): boolean {
  return path.includes('exclusion') || path.includes('override');
}

function weakenings(before: Group, after: Group): Difference[] {
  const stopsNothing = valueAt(before, 'enabled') === false || valueAt(before, 'mode') === 'Detection';
  if (stopsNothing) return [];
  const { differences } = comparePlanned(FIREWALL_POLICY.fields, before, after);
  return differences.filter((one) => weakens(one) && !differences.some((other) => areOneRule(one, other)));
}

function weakens({ path, kind, state, live }: Difference): boolean {
  const [field = ''] = path;
  if (SWITCHES.includes(field)) return LENIENT.includes(live);
  if (!RULE_LISTS.includes(field)) return false;
  if (kind === 'removed') return path.length === 2 && isStrict(state);
  if (kind === 'added') return path.includes('exclusion') || (isGroup(live) && loosens(live, field));
  // A custom rule that allows also lets a request past every rule after it, which one that logs does not.
  if (field === 'custom_rule' && path.at(-1) === 'action' && live === 'Allow') return true;
  const isSwitch = path.at(-1) === 'enabled' || path.at(-1) === 'action';
  return isSwitch && LENIENT.includes(live) && !LENIENT.includes(state);
}

/** One is removed and the other added: a custom rule under a new name, or the default rule set's next generation. */
function areOneRule(a: Difference, b: Difference): boolean {
  const [gone, added] = a.kind === 'removed' ? [a, b] : [b, a];
  if (gone.kind !== 'removed' || added.kind !== 'added' || gone.path.length !== 2 || added.path.length !== 2)
    return false;
  if (gone.path[0] === 'custom_rule') return isSameValue(nameless(gone.state), nameless(added.live));
  return [gone, added].every(({ path }) => path[1]?.endsWith('DefaultRuleSet')) && isStrict(added.live);
}

function nameless(rule: Value | undefined): Group {
  return group(isGroup(rule) ? Object.entries(rule.entries).filter(([field]) => field !== 'name') : []);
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

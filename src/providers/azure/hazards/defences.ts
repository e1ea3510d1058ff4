// What a route does to protect its users, by a setting of its own or through the rules of its rule sets.

import { groupBy, oncePerObject } from '../../../core/collections.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { CHECK_INTENT, securityHeader } from '../../../core/review/safeguard.ts';
import { count } from '../../../core/text/words.ts';
import { keysAt, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { referent, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { EditableProfile, type Profile, RULE_SETS } from '../profile.ts';
import { clashBetween } from '../repair/service-rules.ts';
import type { PlannedProfiles, ProfileRule } from './planned-profiles.ts';

export const DEFENCE_RULES: ProfileRule[] = [{ check: lostDefences, reads: { route: [['https_redirect_enabled']] } }];

const HTTPS = 'the redirect to HTTPS';

interface Defence {
  purpose: string;
  /** The route, rule or batch rule set that provides it. */
  source: Declared;
}

function lostDefences({ before, after, written, actOn, isUncertain, unplaced }: PlannedProfiles): Hazard[] {
  const hasUnknownRules =
    unplaced.has('rule') || written.some(({ part }) => isUncertain(part, 'actions') && part.id.kind === 'rule');
  const routes = new EditableProfile(after.activeRoutes());
  const added = routes.all.filter(({ id }) => !before.has(id));

  const losses = before.activeRoutes().flatMap((route) => {
    const later = routes.get(route.id) ?? added.find((other) => clashBetween(route, other));
    if (!later || [RULE_SETS, 'https_redirect_enabled'].some((field) => isUncertain(later, field))) return [];
    const kept = new Set(defencesOf(later, after).map(({ purpose }) => purpose));
    return defencesOf(route, before).flatMap(({ purpose, source }) => {
      const change = (source === route ? undefined : actOn(source)) ?? actOn(later);
      return change && !kept.has(purpose) && !(hasUnknownRules && source !== route)
        ? [{ address: change.address, purpose, route }]
        : [];
    });
  });

  return [...groupBy(losses, ({ address, purpose }) => `${address} ${purpose}`).values()].flatMap((alike): Hazard[] => {
    const [first] = alike;
    if (!first) return [];
    const { address, purpose, route } = first;
    const others = new Set(alike.map((one) => one.route)).size - 1;
    const name = `${titleOf(route.id)}${others > 0 ? ` and ${count(others, 'other')}` : ''}`;
    const effect = purpose === HTTPS ? 'requests are served over plain HTTP' : 'browsers stop enforcing it';
    return [
      {
        rule: purpose === HTTPS ? 'azure/https-redirect-removed' : 'azure/security-header-removed',
        severity: purpose === HTTPS ? 'high' : 'medium',
        address,
        path: [],
        title: `The ${titleOf(route.id)} loses ${purpose}`,
        message: `After the apply nothing provides ${purpose} for ${name}, so ${effect}.`,
        advice: CHECK_INTENT,
      },
    ];
  });
}

function defencesOf(route: Declared, profile: Profile<Declared>): Defence[] {
  const { id, fields } = route;
  const isSecure =
    valueAt(fields, 'https_redirect_enabled') === true || keysAt(fields, 'supported_protocols').join() === 'Https';
  const ruleSets = keysAt(fields, RULE_SETS).map((name) => referent(id, 'rule-set', name));
  const sources = ruleSets.flatMap((ruleSet) => [...profile.childrenOf(ruleSet), profile.get(ruleSet) ?? []].flat());
  return [...(isSecure ? [{ purpose: HTTPS, source: route }] : []), ...sources.flatMap(defencesBy)];
}

/** Those of a rule, or of a batch rule set's own rules. */
const defencesBy = oncePerObject((source: Declared): Defence[] => {
  const { id, fields } = source;
  const rules = id.kind === 'rule' ? [fields] : keysAt(fields, 'rule').map((name) => valueAt(fields, 'rule', name));
  return rules.flatMap(purposesOf).map((purpose) => ({ purpose, source }));
});

/** Each name is there as azurerm 4 spells it, and as 5 does. */
function purposesOf(rule: Value | undefined): string[] {
  const either = (owner: Value | undefined, a: string, b: string): Value | undefined =>
    valueAt(owner, a) ?? valueAt(owner, b);
  const actions = valueAt(rule, 'actions');
  const headers = either(actions, 'response_header_action', 'modify_response_header');
  const set = keysAt(headers).flatMap((key) => {
    const header = valueAt(headers, key);
    return (
      (either(header, 'header_action', 'operator') !== 'Delete' && securityHeader(textAt(header, 'header_name'))) || []
    );
  });
  const redirect = either(actions, 'url_redirect_action', 'url_redirect');
  const schemes = either(valueAt(rule, 'conditions'), 'request_scheme_condition', 'request_scheme');
  const isToHttps = textAt(redirect, 'redirect_protocol') === 'Https' && keysAt(schemes).length > 0;
  return isToHttps ? [...set, HTTPS] : set;
}

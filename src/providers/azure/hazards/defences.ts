// What a route does to protect its users, by a setting of its own or through the rules of its rule sets.

import { groupBy } from '../../../core/collections.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { CHECK_INTENT, securityHeader } from '../../../core/review/safeguard.ts';
import { count } from '../../../core/text/words.ts';
import { keysAt, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { referent, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { activeRoutes, type Profile, partsOf, RULE_SETS } from '../profile.ts';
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
  const [had, has] = [defencesIn(before), defencesIn(after)];
  const routes = new Map(activeRoutes(after).map((route) => [route.id.key, route]));
  const added = [...routes.values()].filter(({ id }) => !before.has(id.key));

  const losses = activeRoutes(before).flatMap((route) => {
    const later = routes.get(route.id.key) ?? added.find((other) => clashBetween(route, other));
    if (!later || [RULE_SETS, 'https_redirect_enabled'].some((field) => isUncertain(later, field))) return [];
    const kept = new Set(has(later).map(({ purpose }) => purpose));
    return had(route).flatMap(({ purpose, source }) => {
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

/** Gives those of a route in this profile. */
function defencesIn(profile: Profile<Declared>): (route: Declared) => Defence[] {
  const ofRules = [...partsOf(profile, 'rule'), ...partsOf(profile, 'rule-set')].flatMap((source) => {
    const { id, fields } = source;
    const rules = id.kind === 'rule' ? [fields] : keysAt(fields, 'rule').map((name) => valueAt(fields, 'rule', name));
    const ruleSet = id.kind === 'rule' ? id.parent : id;
    return rules.flatMap(purposesOf).map((purpose) => ({ purpose, source, ruleSet: ruleSet?.key ?? '' }));
  });
  const byRuleSet = groupBy(ofRules, ({ ruleSet }) => ruleSet);
  return (route) => {
    const { id, fields } = route;
    const protocols = keysAt(fields, 'supported_protocols');
    const isSecure = valueAt(fields, 'https_redirect_enabled') === true || protocols.join() === 'Https';
    return [
      ...(isSecure ? [{ purpose: HTTPS, source: route }] : []),
      ...keysAt(fields, RULE_SETS).flatMap((name) => byRuleSet.get(referent(id, 'rule-set', name).key) ?? []),
    ];
  };
}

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

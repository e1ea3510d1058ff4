import type { Attributes } from '../../shared/state-document.ts';
import { at, type Json, listAt, objectAt, textAt } from '../json.ts';
import { block, isOn, numberAt } from './values.ts';

function selection(value: unknown): Attributes {
  return {
    match_variable: at(value, 'matchVariable'),
    operator: at(value, 'selectorMatchOperator'),
    selector: textAt(value, 'selector'),
  };
}

function customRule(rule: unknown): Attributes {
  return {
    name: at(rule, 'name'),
    priority: at(rule, 'priority'),
    action: at(rule, 'action'),
    enabled: isOn(rule, 'enabledState'),
    type: at(rule, 'ruleType'),
    rate_limit_duration_in_minutes: numberAt(rule, 'rateLimitDurationInMinutes'),
    rate_limit_threshold: numberAt(rule, 'rateLimitThreshold'),
    match_condition: listAt(rule, 'matchConditions').map((condition) => ({
      match_variable: at(condition, 'matchVariable'),
      selector: textAt(condition, 'selector'),
      operator: at(condition, 'operator'),
      transforms: listAt(condition, 'transforms'),
      negation_condition: at(condition, 'negateCondition'),
      match_values: listAt(condition, 'matchValue'),
    })),
  };
}

function managedRule(set: unknown): Attributes {
  return {
    type: at(set, 'ruleSetType'),
    version: at(set, 'ruleSetVersion'),
    action: textAt(set, 'ruleSetAction'),
    exclusion: listAt(set, 'exclusions').map(selection),
    override: listAt(set, 'ruleGroupOverrides').map((group) => ({
      rule_group_name: at(group, 'ruleGroupName'),
      exclusion: listAt(group, 'exclusions').map(selection),
      rule: listAt(group, 'rules').map((rule) => ({
        rule_id: at(rule, 'ruleId'),
        action: at(rule, 'action'),
        enabled: isOn(rule, 'enabledState'),
        exclusion: listAt(rule, 'exclusions').map(selection),
      })),
    })),
  };
}

export function firewallAttributes(properties: Json): Attributes {
  const settings = objectAt(properties, 'policySettings');
  return {
    enabled: isOn(settings, 'enabledState'),
    mode: settings.mode,
    request_body_check_enabled: isOn(settings, 'requestBodyCheck'),
    redirect_url: textAt(settings, 'redirectUrl'),
    custom_block_response_status_code: numberAt(settings, 'customBlockResponseStatusCode'),
    custom_block_response_body: textAt(settings, 'customBlockResponseBody'),
    js_challenge_cookie_expiration_in_minutes: numberAt(settings, 'javascriptChallengeExpirationInMinutes'),
    captcha_cookie_expiration_in_minutes: numberAt(settings, 'captchaExpirationInMinutes'),
    log_scrubbing: block(settings.logScrubbing, (scrubbing) => ({
      enabled: isOn(scrubbing, 'state'),
      scrubbing_rule: listAt(scrubbing, 'scrubbingRules').map((rule) => ({
        ...selection(rule),
        enabled: isOn(rule, 'state'),
      })),
    })),
    custom_rule: listAt(properties, 'customRules.rules').map(customRule),
    managed_rule: listAt(properties, 'managedRules.managedRuleSets').map(managedRule),
    frontend_endpoint_ids: [],
  };
}

// WAF policies, and the security policies that put one in front of a profile's domains.
import type { JsonObject } from '../../../core/value/json.ts';
import { shortName } from '../ids.ts';
import { at, type Codec, dig, isListOfObjects, isOpen, listOf, REFERENCES, ZERO_IS_NULL } from './places.ts';
import {
  ARM_ONLY,
  block,
  bool,
  collection,
  ENABLED,
  foreignId,
  HIGH,
  int,
  LISTED,
  overriding,
  RECENT,
  type Shape,
  SKU,
  section,
  set,
  TAGS,
  text,
  toggle,
  UNCOMPARED,
} from './rows.ts';

const domainsIn = (association: unknown): unknown[] => listOf(dig(association, ['domains']));
const idsIn = (association: unknown): unknown[] => domainsIn(association).map((domain) => dig(domain, ['id']));

/**
 * Terraform has one association. ARM may have several, but all have the same pattern, so they are read as one.
 * A domain is written back to the association that it was in, and a new one to the first.
 */
const ONE_ASSOCIATION: Codec = {
  decode: (arm) => {
    const associations = listOf(arm);
    const [first = {}] = associations;
    if (!isOpen(first)) return first;
    return { patternsToMatch: ['/*'], ...first, domains: associations.flatMap((one) => dig(one, ['domains']) ?? []) };
  },
  encode: (association, earlier) => {
    if (!isOpen(association)) return [];
    const [wanted, others] = [new Set(idsIn(association)), listOf(earlier).slice(1).filter(isOpen)];
    const elsewhere = new Set(others.flatMap(idsIn));
    const narrowed = (one: JsonObject, isKept: (id: unknown) => boolean): JsonObject[] => {
      const domains = domainsIn(one).filter((domain) => isKept(dig(domain, ['id'])));
      return domains.length > 0 ? [{ ...one, domains }] : [];
    };
    return [
      ...narrowed(association, (id) => !elsewhere.has(id)),
      ...others.flatMap((other) => narrowed(other, (id) => wanted.has(id))),
    ];
  },
  fits: (arm) => isListOfObjects(arm) && arm.every(({ domains }) => Array.isArray(domains ?? [])),
};

/** For a list of objects that hold one text each. */
function eachIn(property: string): Codec {
  return {
    decode: (arm) => (Array.isArray(arm) ? arm.map((element) => dig(element, [property])) : arm),
    encode: (members) => listOf(members).map((member) => ({ [property]: member })),
    fits: (arm) => isListOfObjects(arm) && arm.every((element) => typeof element[property] === 'string'),
  };
}

const FIREWALL: Codec = {
  decode: (arm) => arm,
  encode: (parameters) => ({ type: 'WebApplicationFirewall', ...(isOpen(parameters) && parameters) }),
};

export const FIREWALL_ID = ['security_policies', 'firewall', 'cdn_frontdoor_firewall_policy_id'];
export const PROTECTED_DOMAINS = ['security_policies', 'firewall', 'association', 'domain'];

export const SECURITY_POLICY: Shape = {
  fields: {
    security_policies: section(
      {
        firewall: block(at('parameters', FIREWALL), {
          cdn_frontdoor_firewall_policy_id: foreignId('wafPolicy'),
          association: block(at('associations', ONE_ASSOCIATION), {
            // Pulumi holds the one pattern as text.
            patterns_to_match: set('patternsToMatch', { separator: /,/ }),
            domain: collection(
              'domains',
              [],
              { cdn_frontdoor_domain_id: text('id', { refersTo: 'custom-domain', canonical: shortName }) },
              { key: ({ cdn_frontdoor_domain_id: id }) => shortName(String(id)) },
            ),
          }),
        }),
      },
      HIGH,
    ),
  },
};

const SELECTION = {
  match_variable: text('matchVariable'),
  operator: text('selectorMatchOperator'),
  selector: text('selector'),
};

const EXCLUSIONS = collection('exclusions', ['match_variable', 'operator', 'selector'], SELECTION);

/** Matching on these is how a shared key is checked. */
const SECRET_VARIABLES = ['RequestHeader', 'Cookies', 'PostArgs', 'QueryString', 'RequestBody'];

const CUSTOM_RULES = collection(
  'customRules.rules',
  ['name'],
  {
    name: text('name'),
    enabled: ENABLED,
    priority: int('priority'),
    action: text('action'),
    type: text('ruleType'),
    rate_limit_duration_in_minutes: int('rateLimitDurationInMinutes'),
    rate_limit_threshold: int('rateLimitThreshold'),
    group_by: set(at('groupBy', eachIn('variableName')), ARM_ONLY),
    match_condition: collection('matchConditions', ['match_variable', 'selector'], {
      match_variable: text('matchVariable'),
      selector: text('selector'),
      operator: text('operator'),
      negation_condition: bool('negateCondition'),
      match_values: set('matchValue', {
        ...LISTED,
        isSecretIn: (owner) => SECRET_VARIABLES.includes(String(owner.match_variable)),
      }),
      transforms: set('transforms'),
    }),
  },
  {
    ...HIGH,
    // A match rule has no rate limit, so both sides get Terraform's defaults.
    tidy: (rule) =>
      rule.type === 'MatchRule'
        ? overriding(rule, { rate_limit_duration_in_minutes: 1, rate_limit_threshold: 10 })
        : rule,
  },
);

const MANAGED_RULES = collection(
  'managedRules.managedRuleSets',
  ['type'],
  {
    type: text('ruleSetType'),
    version: text('ruleSetVersion'),
    action: text('ruleSetAction', { isOptional: true }),
    exclusion: EXCLUSIONS,
    override: collection('ruleGroupOverrides', ['rule_group_name'], {
      rule_group_name: text('ruleGroupName'),
      exclusion: EXCLUSIONS,
      rule: collection('rules', ['rule_id'], {
        rule_id: text('ruleId'),
        enabled: toggle('enabledState'),
        action: text('action'),
        sensitivity: text('sensitivity', ARM_ONLY),
        exclusion: EXCLUSIONS,
      }),
    }),
  },
  HIGH,
);

export const EXCEPTION = 'exception';

/** Requests that managed rules let through. */
const EXCEPTIONS = collection(
  'managedRules.exceptionsList.exceptions',
  ['match_variable', 'selector', 'value_operator'],
  {
    ...SELECTION,
    value_operator: text('valueMatchOperator'),
    match_values: set('matchValues', {
      isSecretIn: (owner) => !['RequestUri', 'SocketAddr'].includes(String(owner.match_variable)),
    }),
    scope: collection('scopes', ['type'], {
      type: text('ruleSetType'),
      version: text('ruleSetVersion'),
      rule_group: collection('ruleGroupScopes', ['rule_group_name'], {
        rule_group_name: text('ruleGroupName'),
        rule_ids: set(at('ruleScopes', eachIn('ruleId'))),
      }),
    }),
  },
  { since: '2025-11-01', ...ARM_ONLY, ...HIGH },
);

const PREMIUM_ONLY = {
  isOptional: true,
  leftToCdn: (minutes: unknown): boolean => minutes === 0,
  computed: 'when-unset',
  ...RECENT,
} as const;

export const FIREWALL_ENABLED = toggle('policySettings.enabledState', { fallback: true, ...HIGH });
export const FIREWALL_MODE = text('policySettings.mode', HIGH);

export const FIREWALL_POLICY: Shape = {
  fields: {
    sku_name: SKU,
    tags: TAGS,
    enabled: FIREWALL_ENABLED,
    mode: FIREWALL_MODE,
    request_body_check_enabled: toggle('policySettings.requestBodyCheck', { isOptional: true, ...RECENT, ...HIGH }),
    redirect_url: text('policySettings.redirectUrl'),
    custom_block_response_status_code: int(at('policySettings.customBlockResponseStatusCode', ZERO_IS_NULL)),
    custom_block_response_body: text('policySettings.customBlockResponseBody'),
    js_challenge_cookie_expiration_in_minutes: int(
      'policySettings.javascriptChallengeExpirationInMinutes',
      PREMIUM_ONLY,
    ),
    captcha_cookie_expiration_in_minutes: int('policySettings.captchaExpirationInMinutes', PREMIUM_ONLY),
    log_scrubbing: block(
      'policySettings.logScrubbing',
      {
        enabled: toggle('state', { fallback: true }),
        scrubbing_rule: collection('scrubbingRules', ['match_variable', 'selector'], {
          enabled: toggle('state', { fallback: true }),
          ...SELECTION,
        }),
      },
      RECENT,
    ),
    custom_rule: CUSTOM_RULES,
    managed_rule: MANAGED_RULES,
    [EXCEPTION]: EXCEPTIONS,
    used_by: set(at('securityPolicyLinks', REFERENCES), UNCOMPARED),
  },
};

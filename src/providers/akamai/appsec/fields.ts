import {
  block,
  bool,
  collection,
  type FieldTable,
  inSomeReleases,
  int,
  prose,
  set,
  text,
} from '../../../core/value/fields.ts';
import { bareId } from '../ids.ts';
import { document } from './document.ts';

const where = text({ uncompared: true });
const IN_CONFIG = { config_id: where };
const IN_POLICY = { ...IN_CONFIG, security_policy_id: where };

const hostnames = (api: string): FieldTable[string] =>
  set({ api, severity: 'high', canonical: (name) => name.toLowerCase() });
const action = (api = 'action'): FieldTable[string] => text({ api, severity: 'high' });

const MATCHING = [
  ...['name', 'names', 'value', 'values', 'positiveMatch', 'nameCase', 'nameWildcard', 'valueCase', 'valueWildcard'],
  ...['useXForwardForHeaders', 'hostnames', 'hosts', 'paths', 'description', 'conditions'],
];

const EXCEPTION = document({
  severity: 'high',
  optional: [
    ...MATCHING,
    ...['exception', 'advancedExceptions', 'criteria', 'namesValues', 'selector', 'prefix', 'header', 'wildcard'],
    ...['extensions', 'filenames', 'ips', 'methods', 'clientLists', 'caseSensitive', 'useHeaders'],
    ...['anyHeaderCookieOrParam', 'headerCookieOrParamValues', 'specificHeaderCookieOrParamNameValue'],
    ...['specificHeaderCookieOrParamNames', 'specificHeaderCookieOrParamPrefix'],
    'specificHeaderCookieParamXmlOrJsonNames',
  ],
});

export const CONFIGURATION: FieldTable = {
  ...IN_CONFIG,
  // It tells a deleted configuration from another account's credentials.
  contract_id: text({ uncompared: true, canonical: bareId }),
  name: text({ severity: 'low' }),
  description: prose({ severity: 'low' }),
  host_names: hostnames('selectedHosts'),
};

export const ACTIVATION: FieldTable = {
  ...IN_CONFIG,
  network: where,
  version: int(),
  notification_emails: set({ uncompared: true }),
};

export const POLICY: FieldTable = { ...IN_POLICY, security_policy_name: text({ api: 'name', severity: 'low' }) };

export const PROTECTION: FieldTable = { ...IN_POLICY, enabled: bool({ severity: 'high' }) };

const control = (api: string): FieldTable[string] => bool({ api, severity: 'high' });

export const CONTROLS = {
  apply_account_protection_controls: control('applyAccountProtectionControls'),
  apply_api_constraints: control('applyApiConstraints'),
  apply_application_layer_controls: control('applyApplicationLayerControls'),
  apply_botman_controls: control('applyBotmanControls'),
  apply_malware_controls: control('applyMalwareControls'),
  apply_network_layer_controls: control('applyNetworkLayerControls'),
  apply_rate_controls: control('applyRateControls'),
  apply_reputation_controls: control('applyReputationControls'),
  apply_slow_post_controls: control('applySlowPostControls'),
  apply_url_protection_controls: control('applyUrlProtectionControls'),
};

export const PROTECTIONS: FieldTable = { ...IN_POLICY, ...CONTROLS };

export const WAF_MODE: FieldTable = { ...IN_POLICY, mode: text() };

const GROUP_SETTINGS = { attack_group_action: action(), condition_exception: EXCEPTION };
// Under the automatic engine the provider sets only a rule's exception.
const RULE_SETTINGS = {
  rule_action: text({ api: 'action', severity: 'high', computed: 'when-unset', leftToCdn: (value) => value === '' }),
  condition_exception: EXCEPTION,
};

export const ATTACK_GROUP: FieldTable = { ...IN_POLICY, attack_group: where, ...GROUP_SETTINGS };

export const RULE: FieldTable = { ...IN_POLICY, rule_id: where, ...RULE_SETTINGS };

export const RULESET: FieldTable = {
  ...IN_POLICY,
  attack_groups: collection(GROUP_SETTINGS, { key: (element) => element.attack_group }),
  rules: collection(RULE_SETTINGS, { key: (element) => element.rule_id }),
};

export const MATCH_TARGET: FieldTable = {
  ...IN_CONFIG,
  match_target_id: where,
  match_target: document({
    severity: 'high',
    dropped:
      /^(id|targetId|sequence|configId|configVersion|effectiveSecurityControls|validations|(apis|bypassNetworkLists)\.name)$/,
    optional: [
      ...['hostnames', 'filePaths', 'fileExtensions', 'apis', 'bypassNetworkLists', 'securityPolicy'],
      ...['isNegativePathMatch', 'isNegativeFileExtensionMatch'],
    ],
  }),
};

export const RATE_POLICY: FieldTable = {
  ...IN_CONFIG,
  rate_policy_id: where,
  rate_policy: document({
    severity: 'high',
    dropped: /^(id|configId|configVersion|createDate|updateDate|used|clientIdentifier)$/,
    defaults: ({ clientIdentifier }) => ({
      counterType: 'per_edge',
      penaltyBoxDuration: 'TEN_MINUTES',
      // The earlier spelling, which joined them.
      clientIdentifiers: typeof clientIdentifier === 'string' ? clientIdentifier.split(',').filter(Boolean) : [],
    }),
    optional: [
      ...MATCHING.filter((key) => key !== 'positiveMatch'),
      ...['clientIdentifiers', 'path', 'fileExtensions', 'additionalMatchOptions', 'queryParameters'],
      ...['condition', 'atomicConditions'],
    ],
  }),
};

export const RATE_ACTION: FieldTable = {
  ...IN_POLICY,
  rate_policy_id: where,
  ipv4_action: action('ipv4Action'),
  ipv6_action: action('ipv6Action'),
};

export const CUSTOM_RULE: FieldTable = {
  ...IN_CONFIG,
  custom_rule_id: where,
  custom_rule: document({
    severity: 'high',
    dropped: /^(id|version|ruleActivated|structured|inspectRequest|inspectResponse|effectiveTimePeriod\.status)$/,
    optional: [
      ...MATCHING,
      ...['tag', 'effectiveTimePeriod', 'samplingRate', 'loggingOptions', 'stagingOnly'],
      ...['valueExactMatch', 'valueIgnoreSegment', 'valueNormalize', 'valueRecursive'],
    ],
  }),
};

const denial = inSomeReleases(text({ canonical: (name) => name || 'deny' }));
const blocked = (lists: string): FieldTable[string] =>
  inSomeReleases(block({ action: denial, [lists]: set({ api: 'networkList' }) }, { severity: 'high' }));

export const IP_GEO: FieldTable = {
  ...IN_POLICY,
  mode: text({ severity: 'high' }),
  block_action: denial,
  asn_controls: blocked('asn_network_lists'),
  geo_controls: blocked('geo_network_lists'),
  ip_controls: blocked('ip_network_lists'),
  exception_ip_network_lists: set({ severity: 'high' }),
  ukraine_geo_control_action: text({ computed: 'when-unset', canonical: (name) => name || 'none' }),
};

export const POLICY_HOSTNAMES: FieldTable = {
  ...IN_POLICY,
  protected_hosts: hostnames('protectedHostnames'),
  evaluated_hosts: hostnames('evalHostnames'),
};

/** What a version holds besides. No resource is compared with it, but activating another version changes it too. */
export const OTHER_SETTINGS: FieldTable = {
  settings: document({ severity: 'medium', dropped: /(^|\.)(rulesetVersionId|createDate|updateDate)$/, optional: [] }),
};

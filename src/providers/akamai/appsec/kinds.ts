import { unique } from '../../../core/collections.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import { isObject, type JsonObject } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isGroup, keysAt, textAt, type Value } from '../../../core/value/value.ts';
import { type Deletion, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';
import { objectAt } from '../../kit/read/plain.ts';
import { networkNamed } from '../ids.ts';
import { API } from './client.ts';
import * as tables from './fields.ts';
import { partId, unitId } from './ids.ts';
import { CustomRule } from './schemas.ts';

const POLICY = ['config_id', 'security_policy_id'];
const OUTPUT = { attributes: ['output_text'], reason: 'It is a table that the provider prints.' };
const ONCE_ACTIVATED = 'once the version is activated.';

function typeOf(name: string, pulumi: string): ResourceKind['types'] {
  return { [`akamai_appsec_${name}`]: [pulumiToken('akamai:index', pulumi)] };
}

function isKnown(value: unknown): value is string | number {
  return (typeof value === 'string' || typeof value === 'number') && Boolean(value);
}

/** The provider's id joins these attributes. Some types record none, and some inputs lack the last attribute. */
function idIn(attributes: JsonObject, names: readonly string[]): string {
  const parts = names.map((name) => attributes[name]);
  if (parts.every(isKnown)) return partId(...parts);
  return isKnown(attributes.id) ? String(attributes.id) : '';
}

function unitOf({ id, fields }: Resource): string | undefined {
  const config = textAt(fields, 'config_id') || id.split(':')[0];
  return config && unitId(config);
}

type Row = Pick<ResourceKind, 'noun' | 'types' | 'fields'> & Partial<ResourceKind> & { deletion: Deletion };

/** Something inside a configuration, which the attributes in `address` identify. */
function part(address: readonly string[], { notLive = [], ...row }: Row): ResourceKind {
  return {
    fromState: (attributes) => ({ id: idIn(attributes, address) }),
    service: unitOf,
    notLive: [{ attributes: address, reason: 'It says which object this is.' }, ...notLive],
    ...row,
  };
}

/** The types that each switch one control of a policy, by kind. */
export const SWITCHES = {
  'appsec-waf-protection': ['WAF', 'waf', 'Waf', 'apply_application_layer_controls'],
  'appsec-rate-protection': ['rate', 'rate', 'Rate', 'apply_rate_controls'],
  'appsec-ip-geo-protection': ['IP and geography', 'ip_geo', 'IPGeo', 'apply_network_layer_controls'],
  'appsec-reputation-protection': ['reputation', 'reputation', 'Reputation', 'apply_reputation_controls'],
  'appsec-slow-post-protection': ['slow POST', 'slowpost', 'SlowPost', 'apply_slow_post_controls'],
  'appsec-api-protection': ['API', 'api_constraints', 'ApiConstraints', 'apply_api_constraints'],
  'appsec-malware-protection': ['malware', 'malware', 'Malware', 'apply_malware_controls'],
} as const satisfies Record<string, [noun: string, type: string, pulumi: string, keyof typeof tables.CONTROLS]>;

const switchRows = Object.entries(SWITCHES).map(([kind, [noun, type, pulumi]]): [string, ResourceKind] => [
  kind,
  part(POLICY, {
    noun: `${noun} protection`,
    types: typeOf(`${type}_protection`, `AppSec${pulumi}Protection`),
    fields: tables.PROTECTION,
    notLive: [OUTPUT],
    deletion: { severity: 'high', effect: `That switches the protection off, ${ONCE_ACTIVATED}` },
  }),
]);

const NO_ACTION: Deletion = {
  severity: 'high',
  effect: `That sets the action to none, so what it stopped gets through ${ONCE_ACTIVATED}`,
};
const STAYS: Deletion = { harmless: 'The provider only forgets it, and the setting stays.' };

const ROWS = {
  'appsec-configuration': {
    noun: 'security configuration',
    types: typeOf('configuration', 'AppSecConfiguration'),
    fields: tables.CONFIGURATION,
    fromState(attributes): { id: string } {
      const config = idIn(attributes, ['config_id']);
      return { id: config && unitId(config) };
    },
    isFirst: true,
    serves: ({ fields }) => ({ hostnames: keysAt(fields, 'host_names') }),
    notLive: [
      { attributes: ['config_id'], reason: 'It says which object this is.' },
      { attributes: ['create_from_*'], reason: 'It says what the configuration was first copied from.' },
    ],
    deletion: { severity: 'high', effect: 'Akamai refuses that if any of its versions has ever been active.' },
  },
  'appsec-activation': part(['config_id', 'network'], {
    noun: 'security activation',
    types: typeOf('activations', 'AppSecActivations'),
    fields: tables.ACTIVATION,
    fromState: ({ config_id, network }) => ({
      id: isKnown(config_id) ? partId(config_id, networkNamed(typeof network === 'string' ? network : '')) : '',
    }),
    notLive: [
      {
        attributes: ['note', 'status', 'notification_emails'],
        reason: 'It belongs to one request to activate, and is no part of what is served.',
      },
    ],
    deletion: { rules: ['akamai/appsec-deactivated'] },
  }),
  'appsec-policy': part(POLICY, {
    noun: 'security policy',
    types: {
      ...typeOf('security_policy', 'AppSecSecurityPolicy'),
      ...typeOf('security_policy_default_protections', 'AppsecSecurityPolicyDefaultProtections'),
    },
    fields: tables.POLICY,
    notLive: [
      {
        attributes: ['security_policy_prefix', 'default_settings', 'create_from_*'],
        reason: 'It says how the policy was first made.',
      },
    ],
    deletion: { severity: 'high', effect: `Its requests are no longer inspected, ${ONCE_ACTIVATED}` },
  }),
  'appsec-protections': part(POLICY, {
    noun: 'set of protections',
    types: typeOf('security_policy_protections', 'AppsecSecurityPolicyProtections'),
    fields: tables.PROTECTIONS,
    deletion: { severity: 'high', effect: `That can switch all of them off, ${ONCE_ACTIVATED}` },
  }),
  'appsec-waf-mode': part(POLICY, {
    noun: 'WAF mode',
    types: typeOf('waf_mode', 'AppSecWafMode'),
    fields: tables.WAF_MODE,
    notLive: [
      OUTPUT,
      { attributes: ['current_ruleset', 'eval_*'], reason: 'It moves when Akamai updates or evaluates its rules.' },
    ],
    deletion: STAYS,
  }),
  'appsec-attack-group': part([...POLICY, 'attack_group'], {
    noun: 'attack group',
    types: typeOf('attack_group', 'AppSecAttackGroup'),
    fields: tables.ATTACK_GROUP,
    reliesOn: listsIn,
    deletion: NO_ACTION,
  }),
  'appsec-rule': part([...POLICY, 'rule_id'], {
    noun: 'WAF rule',
    types: typeOf('rule', 'AppSecRule'),
    fields: tables.RULE,
    reliesOn: listsIn,
    deletion: NO_ACTION,
  }),
  'appsec-ruleset': part(POLICY, {
    noun: 'WAF rule set',
    types: typeOf('waf_ruleset', 'AppsecWafRuleset'),
    fields: tables.RULESET,
    reliesOn: listsIn,
    notLive: [{ attributes: ['rules.rule_id', 'attack_groups.attack_group'], reason: 'It says which one this is.' }],
    deletion: NO_ACTION,
  }),
  'appsec-match-target': part(['config_id', 'match_target_id'], {
    noun: 'match target',
    types: typeOf('match_target', 'AppSecMatchTarget'),
    fields: tables.MATCH_TARGET,
    serves({ fields }): { hostnames: string[] } | undefined {
      // With none, it matches all of its configuration's.
      const hostnames = keysAt(fields, 'match_target', 'hostnames');
      return hostnames.length > 0 ? { hostnames } : undefined;
    },
    reliesOn: listsIn,
    deletion: { severity: 'high', effect: `Its requests no longer reach its policy, ${ONCE_ACTIVATED}` },
  }),
  'appsec-rate-policy': part(['config_id', 'rate_policy_id'], {
    noun: 'rate policy',
    types: typeOf('rate_policy', 'AppSecRatePolicy'),
    fields: tables.RATE_POLICY,
    reliesOn: listsIn,
    deletion: { severity: 'high', effect: `Its limit no longer holds, ${ONCE_ACTIVATED}` },
  }),
  'appsec-rate-action': part([...POLICY, 'rate_policy_id'], {
    noun: 'rate policy action',
    types: typeOf('rate_policy_action', 'AppSecRatePolicyAction'),
    fields: tables.RATE_ACTION,
    deletion: NO_ACTION,
  }),
  'appsec-custom-rule': part(['config_id', 'custom_rule_id'], {
    noun: 'custom rule',
    types: typeOf('custom_rule', 'AppSecCustomRule'),
    fields: tables.CUSTOM_RULE,
    reliesOn: listsIn,
    plain: objectAt({
      path({ id }): string[] {
        const [config = '', rule = ''] = id.split(':');
        return [...API, 'configs', config, 'custom-rules', rule];
      },
      schema: CustomRule,
      values: (rule) => ({ custom_rule: rule }),
    }),
    deletion: { severity: 'medium', effect: 'The provider refuses that while a policy of the latest version uses it.' },
  }),
  'appsec-ip-geo': part(POLICY, {
    noun: 'IP and geography firewall',
    types: typeOf('ip_geo', 'AppSecIPGeo'),
    fields: tables.IP_GEO,
    fromState: (attributes) => ({ id: idIn(attributes, POLICY), attributes: withoutIdleControls(attributes) }),
    reliesOn: listsIn,
    deletion: { severity: 'high', effect: `That switches the firewall off, ${ONCE_ACTIVATED}` },
  }),
  'appsec-policy-hostnames': part(POLICY, {
    noun: 'choice of hostnames',
    types: typeOf('aap_selected_hostnames', 'AppsecAapSelectedHostnames'),
    fields: tables.POLICY_HOSTNAMES,
    serves: ({ fields }) => ({
      hostnames: [...keysAt(fields, 'protected_hosts'), ...keysAt(fields, 'evaluated_hosts')],
    }),
    deletion: STAYS,
  }),
} satisfies Record<string, ResourceKind>;

export const KINDS: Readonly<Record<string, ResourceKind>> = { ...ROWS, ...Object.fromEntries(switchRows) };

/** A row's name, or what a version holds that no row has. */
export type Kind = keyof typeof ROWS | 'appsec-other';

export function isKind(wanted: Kind): (one: { kind: string }) => boolean {
  return ({ kind }) => kind === wanted;
}

export function tableOf(kind: string): FieldTable {
  return KINDS[kind]?.fields ?? tables.OTHER_SETTINGS;
}

/** Such as "attack group WEB1_100:SQL". */
export function labelOf({ kind, id }: Pick<Resource, 'kind' | 'id'>): string {
  const [, ...within] = id.split(':');
  return [KINDS[kind]?.noun ?? (within.length > 0 ? 'security policy' : 'security configuration'), partId(...within)]
    .join(' ')
    .trim();
}

/** A block with no list blocks nothing, and Akamai reports it or not as it likes. */
function withoutIdleControls(attributes: JsonObject): JsonObject {
  const isIdle = (name: string, controls: unknown): boolean => {
    const [block] = [controls].flat();
    const lists = isObject(block) ? block[name.replace('controls', 'network_lists')] : undefined;
    return lists === null || (Array.isArray(lists) && lists.length === 0);
  };
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [
      name,
      name.endsWith('_controls') && isIdle(name, value) ? null : value,
    ]),
  );
}

/** The network and client lists that it names, whose ids are those of their units. */
function listsIn({ fields }: Resource): string[] {
  const within = (key: string, value: Value): string[] => [
    ...(/(lists|^values?)$/i.test(key) ? keysAt(value) : []),
    ...(isGroup(value) ? Object.entries(value.entries).flatMap(([inner, one]) => within(inner, one)) : []),
  ];
  return unique(within('', fields).filter((id) => /^\d+_\w+$/.test(id)));
}

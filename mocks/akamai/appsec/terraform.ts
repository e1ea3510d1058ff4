// What the provider would record about a security configuration. It reads the latest version, through the SDK's types.

import { type Attributes, identifier, managedResource, type StateResource } from '../../shared/state-document.ts';
import { CONTRACT_ID, GROUP_ID } from '../store.ts';
import type { Security } from './console.ts';
import type { Firewall, Json, Policy, Setting } from './model.ts';

const SWITCHES = {
  waf: 'applyApplicationLayerControls',
  rate: 'applyRateControls',
  ip_geo: 'applyNetworkLayerControls',
  reputation: 'applyReputationControls',
  slowpost: 'applySlowPostControls',
  api_constraints: 'applyApiConstraints',
  malware: 'applyMalwareControls',
};

const CONTROLS = [
  ...['account_protection_controls', 'api_constraints', 'application_layer_controls', 'botman_controls'],
  ...['malware_controls', 'network_layer_controls', 'rate_controls', 'reputation_controls', 'slow_post_controls'],
  'url_protection_controls',
];

export interface SecurityOptions {
  /** Uses the types that hold all of a policy's protections, and all of its rules. */
  readonly isCombined?: boolean;
}

export function securityResources(security: Security, config: number, options: SecurityOptions = {}): StateResource[] {
  const { name, description, customRules } = security.config(config);
  const { hostnames, policies, matchTargets, ratePolicies } = security.content(config);
  const resource = (type: string, ids: (string | number)[], attributes: Attributes): StateResource =>
    managedResource(
      { provider: 'akamai/akamai', type: `akamai_appsec_${type}` },
      { id: [config, ...ids].join(':'), config_id: config, ...attributes },
      { name: identifier([name, ...ids].join(' ')) },
    );
  const active = security.active(config);
  const activation = active && {
    ...{ id: String(active.id), network: 'PRODUCTION', version: active.version, status: 'ACTIVATED' },
    ...{ note: active.note, notification_emails: active.emails },
  };
  return [
    resource('configuration', [], {
      name,
      description,
      host_names: hostnames,
      contract_id: CONTRACT_ID,
      group_id: GROUP_ID,
    }),
    ...(activation ? [resource('activations', [], activation)] : []),
    ...Object.entries(policies).flatMap(([id, policy]) =>
      ofPolicy(id, policy, options).map(([type, attributes, key]) =>
        resource(type, key ? [id, key] : [id], { security_policy_id: id, ...attributes }),
      ),
    ),
    ...Object.entries(matchTargets).map(([id, target]) =>
      resource('match_target', [id], {
        match_target_id: Number(id),
        match_target: JSON.stringify({
          ...target,
          isNegativeFileExtensionMatch: target.isNegativeFileExtensionMatch || undefined,
          targetId: Number(id),
        }),
      }),
    ),
    ...Object.entries(ratePolicies).map(([id, { allTraffic: _, ...known }]) =>
      resource('rate_policy', [id], {
        rate_policy_id: Number(id),
        rate_policy: JSON.stringify({ counterType: 'per_edge', penaltyBoxDuration: 'TEN_MINUTES', ...known }),
      }),
    ),
    ...Object.entries(customRules).map(([id, rule]) =>
      resource('custom_rule', [id], { custom_rule_id: Number(id), custom_rule: JSON.stringify(rule) }),
    ),
  ];
}

type Row = [type: string, attributes: Attributes, key?: string];

function ofPolicy(id: string, policy: Policy, { isCombined }: SecurityOptions): Row[] {
  const exceptionOf = ({ action: _, ...rest }: Setting): string | null =>
    Object.keys(rest).length > 0 ? JSON.stringify(rest) : null;
  const groups = Object.entries(policy.attackGroups).map(([group, setting]) => ({
    attack_group: group,
    attack_group_action: setting.action,
    condition_exception: exceptionOf(setting),
  }));
  const rules = Object.entries(policy.rules).map(([rule, setting]) => ({
    rule_id: Number(rule),
    rule_action: setting.action,
    condition_exception: exceptionOf(setting),
  }));
  const isOn = (name: string): boolean =>
    policy.controls[name.replace(/_(.)/g, (_, first) => first.toUpperCase())] ?? false;
  const named = { security_policy_name: policy.name, security_policy_prefix: id.split('_')[0] };
  const combined: Row[] = [
    ['security_policy_default_protections', named],
    [
      'security_policy_protections',
      { id: undefined, ...Object.fromEntries(CONTROLS.map((one) => [`apply_${one}`, isOn(`apply_${one}`)])) },
    ],
    ['waf_ruleset', { id: undefined, attack_groups: groups, rules }],
  ];
  const single: Row[] = [
    ['security_policy', { ...named, default_settings: true }],
    ...Object.entries(SWITCHES).map(
      ([type, control]): Row => [`${type}_protection`, { enabled: isOn(control), output_text: '+--+' }],
    ),
    ...groups.map((group): Row => ['attack_group', group, group.attack_group]),
    ...rules.map((rule): Row => ['rule', rule, String(rule.rule_id)]),
  ];
  return [
    ...(isCombined ? combined : single),
    ['waf_mode', { mode: policy.mode, current_ruleset: 'KRS 1.0', eval_status: 'disabled', output_text: '+--+' }],
    ['ip_geo', firewallAttributes(policy.firewall)],
    ['aap_selected_hostnames', { protected_hosts: policy.protectedHostnames, evaluated_hosts: policy.evalHostnames }],
    ...Object.entries(policy.rateActions).map(
      ([rate, { ipv4Action, ipv6Action }]): Row => [
        'rate_policy_action',
        { rate_policy_id: Number(rate), ipv4_action: ipv4Action, ipv6_action: ipv6Action },
        rate,
      ],
    ),
  ];
}

function firewallAttributes(firewall: Firewall): Attributes {
  const blocks = firewall.block === 'blockSpecificIPGeo';
  const controls = (name: 'asn' | 'geo' | 'ip'): Json[] => {
    const lists = firewall[`${name}Controls`]?.blockedIPNetworkLists;
    return blocks && lists ? [{ action: lists.action ?? '', [`${name}_network_lists`]: lists.networkList }] : [];
  };
  return {
    mode: blocks ? 'block' : 'allow',
    block_action: blocks ? null : firewall.blockAllAction,
    ...{ asn_controls: controls('asn'), geo_controls: controls('geo'), ip_controls: controls('ip') },
    exception_ip_network_lists: firewall.ipControls?.allowedIPNetworkLists?.networkList ?? [],
    ukraine_geo_control_action: firewall.ukraineGeoControl?.action ?? null,
  };
}

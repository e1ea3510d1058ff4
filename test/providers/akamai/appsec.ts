// A security configuration in front of the contract's property, and a case for each of its types.
import { customRule, POLICY, RATE, siteProtection, TARGET } from '../../../mocks/akamai/appsec/site.ts';
import { securityResources } from '../../../mocks/akamai/appsec/terraform.ts';
import { akamai } from '../../contract/cdns/akamai.ts';
import { type FamilyCases, familyWorld, type TypeCase } from '../../contract/families/suite.ts';

export const HOSTNAMES = ['www.example.com', 'shop.example.com'];

export const inPolicy = (edit) => (content) => edit(content.policies[POLICY]);
export const sqlToAlert = inPolicy(({ attackGroups }) => Object.assign(attackGroups.SQL, { action: 'alert' }));
export const wafOff = inPolicy(({ controls }) => Object.assign(controls, { applyApplicationLayerControls: false }));
/** No type that is compared has this. */
export const slowPostOff = inPolicy(({ more }) => Object.assign(more.slowPost, { action: 'none' }));

export function arrange({ akamai: { security } }) {
  const config = security.create('Site WAF', siteProtection(HOSTNAMES));
  const rule = security.addCustomRule(config, customRule());
  security.activate(config, 1, { by: 'terraform' });
  return { security, config, rule, unit: `appsec_${config}` };
}

const changing =
  (edit) =>
  ({ security, config }) =>
    void security.change(config, edit);
const edit = (change, finds: string) => ({ make: changing(change), finds });
const adding =
  (change, ...ids) =>
  (world) => {
    changing(change)(world);
    return [world.config, ...ids].join(':');
  };

const WITH_POLICY = { none: 'Every policy has one.' };
const ofPolicy = (change, finds: string, kind: string | null): TypeCase => ({
  edit: edit(inPolicy(change), finds),
  remove: WITH_POLICY,
  stranger: WITH_POLICY,
  destroying: kind && `akamai/appsec-${kind}-destroyed`,
});
const protection = (control: string, kind: string) =>
  ofPolicy(({ controls }) => Object.assign(controls, { [control]: false }), 'changed enabled', `${kind}-protection`);

const POLICY_CASE: TypeCase = {
  ...ofPolicy((policy) => Object.assign(policy, { name: 'Other' }), 'changed security_policy_name', 'policy'),
  remove: changing(({ policies }) => delete policies[POLICY]),
};
const EXCEPTION = { action: 'deny', exception: { headerCookieOrParamValues: ['1=1'] } };

const types: FamilyCases['types'] = {
  akamai_appsec_configuration: {
    edit: edit(({ hostnames }) => hostnames.pop(), 'removed host_names > shop.example.com'),
    remove: ({ security, config }) => security.remove(config),
    stranger: ({ security }) => String(security.create('Other', siteProtection([]))),
    destroying: 'akamai/appsec-configuration-destroyed',
  },
  akamai_appsec_activations: {
    edit: edit(slowPostOff, 'changed version'),
    remove: { none: 'A deactivation is a finding.' },
    stranger: { none: 'Production has one only.' },
    destroying: 'akamai/appsec-deactivated',
  },
  akamai_appsec_security_policy: {
    ...POLICY_CASE,
    stranger: adding(
      ({ policies }) => Object.assign(policies, { API1_200: { ...policies[POLICY], attackGroups: {}, rules: {} } }),
      'API1_200',
    ),
  },
  akamai_appsec_waf_protection: protection('applyApplicationLayerControls', 'waf'),
  akamai_appsec_rate_protection: protection('applyRateControls', 'rate'),
  akamai_appsec_ip_geo_protection: protection('applyNetworkLayerControls', 'ip-geo'),
  akamai_appsec_reputation_protection: protection('applyReputationControls', 'reputation'),
  akamai_appsec_slowpost_protection: protection('applySlowPostControls', 'slow-post'),
  akamai_appsec_api_constraints_protection: protection('applyApiConstraints', 'api'),
  akamai_appsec_malware_protection: protection('applyMalwareControls', 'malware'),
  akamai_appsec_waf_mode: ofPolicy((policy) => Object.assign(policy, { mode: 'ASE_AUTO' }), 'changed mode', null),
  akamai_appsec_attack_group: {
    ...ofPolicy(
      ({ attackGroups }) => delete attackGroups.SQL.exception,
      'removed condition_exception > exception',
      'attack-group',
    ),
    stranger: adding(
      inPolicy(({ attackGroups }) => Object.assign(attackGroups, { LFI: EXCEPTION })),
      POLICY,
      'LFI',
    ),
  },
  akamai_appsec_rule: {
    ...ofPolicy(({ rules }) => Object.assign(rules[950002], { action: 'none' }), 'changed rule_action', 'rule'),
    stranger: adding(
      inPolicy(({ rules }) => Object.assign(rules, { 950007: EXCEPTION })),
      POLICY,
      950007,
    ),
  },
  akamai_appsec_ip_geo: ofPolicy(
    ({ firewall }) => firewall.ipControls.allowedIPNetworkLists.networkList.push('104_ANYONE'),
    'added exception_ip_network_lists > 104_ANYONE',
    'ip-geo',
  ),
  akamai_appsec_aap_selected_hostnames: ofPolicy(
    ({ protectedHostnames }) => protectedHostnames.pop(),
    'removed protected_hosts > shop.example.com',
    null,
  ),
  akamai_appsec_rate_policy_action: ofPolicy(
    ({ rateActions }) => Object.assign(rateActions[RATE], { ipv6Action: 'alert' }),
    'changed ipv6_action',
    'rate-action',
  ),
  akamai_appsec_match_target: {
    edit: edit(
      ({ matchTargets }) =>
        Object.assign(matchTargets[TARGET], { bypassNetworkLists: [{ id: '104_ANYONE', name: 'Anyone' }] }),
      'added match_target > bypassNetworkLists',
    ),
    remove: changing(({ matchTargets }) => delete matchTargets[TARGET]),
    stranger: adding(({ matchTargets }) => Object.assign(matchTargets, { 3002: matchTargets[TARGET] }), 3002),
    destroying: 'akamai/appsec-match-target-destroyed',
  },
  akamai_appsec_rate_policy: {
    edit: edit(
      ({ ratePolicies }) => Object.assign(ratePolicies[RATE], { burstThreshold: 900 }),
      'changed rate_policy > burstThreshold',
    ),
    remove: changing(
      ({ ratePolicies, policies }) => delete ratePolicies[RATE] && delete policies[POLICY].rateActions[RATE],
    ),
    stranger: adding(({ ratePolicies }) => Object.assign(ratePolicies, { 5002: ratePolicies[RATE] }), 5002),
    destroying: 'akamai/appsec-rate-policy-destroyed',
  },
  akamai_appsec_custom_rule: {
    edit: {
      make: ({ security, config, rule }) => security.config(config).customRules[rule].conditions.shift(),
      finds: 'removed custom_rule > conditions > pathMatch',
    },
    remove: ({ security, config, rule }) => delete security.config(config).customRules[rule],
    stranger: ({ security, config }) => `${config}:${security.addCustomRule(config, customRule())}`,
    destroying: 'akamai/appsec-custom-rule-destroyed',
  },
};

export const APPSEC: FamilyCases = {
  cdn: akamai,
  arrange,
  resources: ({ security, config }) => securityResources(security, config),
  calls: /^\/appsec\//,
  grant: /Application Security API/,
  types,
};

const combinedTypes: FamilyCases['types'] = {
  akamai_appsec_security_policy_default_protections: {
    ...POLICY_CASE,
    remove: { none: 'The other policy type has that case.' },
  },
  akamai_appsec_security_policy_protections: ofPolicy(
    ({ controls }) => Object.assign(controls, { applyBotmanControls: false }),
    'changed apply_botman_controls',
    'protections',
  ),
  akamai_appsec_waf_ruleset: ofPolicy(
    ({ rules }) => delete rules[950002],
    'changed rules > 950002 > rule_action',
    'ruleset',
  ),
};

/** The state has no configuration, as when a data source names it. */
export const APPSEC_COMBINED: FamilyCases = {
  ...APPSEC,
  resources: ({ security, config }) =>
    securityResources(security, config, { isCombined: true }).filter(({ type }) => Object.hasOwn(combinedTypes, type)),
  types: combinedTypes,
};

/** Its `scan` shows the configuration, and its `prepare` repairs that. */
export async function appsecWorld(cases = APPSEC, options = undefined) {
  const world = await familyWorld(cases, options);
  const { scan, service: property } = world;
  const service = { provider: 'akamai', id: world.unit };
  return Object.assign(world, {
    property,
    scan: (id = world.unit) => scan(id),
    change: (edit, how?) => world.security.change(world.config, edit, how),
    draft: (edit, how?) => world.security.draft(world.config, edit, how),
    onProduction: () => world.security.active(world.config)?.version,
    prepare: (offer = 'activate-good') => world.engine.repairs.prepare({ service, offer }, 'ana'),
  });
}

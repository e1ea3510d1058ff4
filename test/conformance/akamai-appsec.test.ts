import { RATE, TARGET } from '../../mocks/akamai/appsec/site.ts';
import { CONTROLS } from '../../src/providers/akamai/appsec/fields.ts';
import { KINDS, SWITCHES } from '../../src/providers/akamai/appsec/kinds.ts';
import { TURNS } from '../../src/providers/akamai/appsec/live.ts';
import { APPSEC, APPSEC_COMBINED, appsecWorld, inPolicy, slowPostOff } from '../providers/akamai/appsec.ts';
import { conforms, fieldsOf } from './suite.ts';

/** A world whose service is the configuration. Its state is recorded after `prepare`. */
const about = (family, prepare?) => async () => {
  const world = await appsecWorld(family);
  if (prepare) world.change(prepare);
  world.record();
  return Object.assign(world, { service: { provider: 'akamai', id: world.unit } });
};

const COMBINED = { createWorld: about(APPSEC_COMBINED) };
const NO_VERSION = { unrepairable: /belongs to no version/ };

/** `field` begins with its kind, which a difference leaves out. */
const edit = (field, change, finds = `changed ${field.replace(/^.*? > /, '')}`, more = {}) => ({
  field: `appsec-${field}`,
  drift: (world) => world.change(change),
  finds: [finds],
  ...more,
});
const setting = (at, values) => inPolicy((policy) => Object.assign(at(policy), values));
const switchedOver = (name) =>
  inPolicy(({ controls }) => Object.assign(controls, { [CONTROLS[name].api]: !controls[CONTROLS[name].api] }));

const unversioned = (field, change, finds) => ({
  ...edit(field, undefined, finds, NO_VERSION),
  drift(world) {
    change(world.security.config(world.config), world);
    // A custom rule is read in turns.
    world.clock.advance(TURNS.minAgeMs);
  },
});

const EXCEPTION = { exception: { headerCookieOrParamValues: ['1=1'] } };
const ACTIONS = [
  { kind: 'attack-group', list: 'attack_groups', key: 'XSS', action: 'attack_group_action', of: 'attackGroups' },
  { kind: 'rule', list: 'rules', key: 950002, action: 'rule_action', of: 'rules' },
].flatMap(({ kind, list, key, action, of }) =>
  [
    [action, { action: 'alert' }, 'changed', action],
    ['condition_exception', EXCEPTION, 'added', 'condition_exception > exception'],
  ].flatMap(([field, values, how, path]) => {
    const change = setting((policy) => policy[of][key], values);
    return [
      edit(`${kind} > ${field}`, change, `${how} ${path}`),
      edit(`ruleset > ${list} > ${field}`, change, `${how} ${list} > ${key} > ${path}`, COMBINED),
    ];
  }),
);

const firewall = (values) => setting((policy) => policy.firewall, values);
const ALLOWING = { block: 'blockAllTrafficExceptAllowedIPs', blockAllAction: 'deny' };

const BLOCKED = ['asn', 'geo', 'ip'].flatMap((name) => {
  const blocking = (action, ...networkList) =>
    inPolicy(({ firewall }) => {
      firewall[`${name}Controls`] = { ...firewall[`${name}Controls`], blockedIPNetworkLists: { action, networkList } };
    });
  const from = { createWorld: about(APPSEC, blocking('deny', '1_A')) };
  const lists = `${name}_controls > ${name}_network_lists`;
  return [
    edit(`ip-geo > ${name}_controls > action`, blocking('deny_custom_1', '1_A'), undefined, from),
    edit(`ip-geo > ${lists}`, blocking('deny', '1_A', '2_B'), `added ${lists} > 2_B`, from),
  ];
});

const ALWAYS_THERE = 'A policy has every one, and what is switched off has the action none.';

conforms({
  name: 'Application Security',
  createWorld: about(APPSEC),
  fields: Object.entries(KINDS).flatMap(([kind, { fields }]) => fieldsOf(kind, fields)),
  fixed: { 'appsec-ruleset > attack_groups': ALWAYS_THERE, 'appsec-ruleset > rules': ALWAYS_THERE },
  wholeOffer: 'activate-good',
  served: ({ security, config, onProduction }) => security.content(config, onProduction()),
  cases: [
    ...['name', 'description'].map((field) =>
      unversioned(`configuration > ${field}`, (config) => Object.assign(config, { [field]: 'Other' }), undefined),
    ),
    unversioned(
      'custom-rule > custom_rule',
      ({ customRules }, { rule }) => Object.assign(customRules[rule], { operation: 'OR' }),
      'changed custom_rule > operation',
    ),
    edit('configuration > host_names', ({ hostnames }) => hostnames.pop(), 'removed host_names > shop.example.com'),
    edit('activation > version', slowPostOff),
    edit(
      'policy > security_policy_name',
      setting((policy) => policy, { name: 'Other' }),
    ),
    edit(
      'waf-mode > mode',
      setting((policy) => policy, { mode: 'ASE_AUTO' }),
    ),
    ...Object.entries(SWITCHES).map(([kind, [, , , control]]) =>
      edit(`${kind.replace('appsec-', '')} > enabled`, switchedOver(control)),
    ),
    ...Object.keys(CONTROLS).map((name) => edit(`protections > ${name}`, switchedOver(name), undefined, COMBINED)),
    ...ACTIONS,
    edit(
      'match-target > match_target',
      ({ matchTargets }) => matchTargets[TARGET].filePaths.push('/api/*'),
      'added match_target > filePaths > /api/*',
    ),
    edit(
      'rate-policy > rate_policy',
      ({ ratePolicies }) => Object.assign(ratePolicies[RATE], { burstThreshold: 900 }),
      'changed rate_policy > burstThreshold',
    ),
    ...['ipv4', 'ipv6'].map((version) =>
      edit(
        `rate-action > ${version}_action`,
        setting(({ rateActions }) => rateActions[RATE], { [`${version}Action`]: 'alert' }),
      ),
    ),
    edit('ip-geo > mode', firewall({ block: 'blockSpecificIPGeo' }), undefined, {
      createWorld: about(APPSEC, firewall({ ...ALLOWING, ipControls: {} })),
    }),
    edit('ip-geo > block_action', firewall({ blockAllAction: 'deny_custom_1' }), undefined, {
      createWorld: about(APPSEC, firewall(ALLOWING)),
    }),
    ...BLOCKED,
    edit(
      'ip-geo > exception_ip_network_lists',
      inPolicy(({ firewall }) => firewall.ipControls.allowedIPNetworkLists.networkList.push('2_B')),
      'added exception_ip_network_lists > 2_B',
    ),
    edit('ip-geo > ukraine_geo_control_action', firewall({ ukraineGeoControl: { action: 'none' } }), undefined, {
      createWorld: about(APPSEC, firewall({ ukraineGeoControl: { action: 'deny' } })),
    }),
    ...Object.entries({ protected_hosts: 'protectedHostnames', evaluated_hosts: 'evalHostnames' }).map(([field, api]) =>
      edit(
        `policy-hostnames > ${field}`,
        inPolicy((policy) => policy[api].push('new.example.com')),
        `added ${field} > new.example.com`,
      ),
    ),
  ],
});

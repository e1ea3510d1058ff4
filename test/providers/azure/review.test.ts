import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { associationResource, disableLinkResource, resourceOf } from '../../../mocks/azure/terraform/resources.ts';
import { planDocument, UNTIL_APPLY } from '../../../mocks/shared/plan-document.ts';
import { stateDocument } from '../../../mocks/shared/state-document.ts';
import { isAtLeast } from '../../../src/core/diff/severity.ts';
import { memorySource } from '../../../src/sources/memory.ts';
import { CORPUS, corpusJson } from '../../support/files.ts';
import { addressOf, blockersOf, briefly, changed, hazardsOf, review, without } from '../../support/review.ts';
import { createAzureWorld } from './world.ts';

const DOMAINS = 'cdn_frontdoor_custom_domain_ids';
/** Taking a domain off its last route is told, and stops no plan. */
const UNROUTED = 'medium azure/domain-unrouted';

async function shop() {
  const { ids, account, resources } = await createAzureWorld();
  const before = resources();
  const created = (id, attributes) => {
    const [like] = changed([resourceOf(account, id, { name: 'new' })], id, {
      id: UNTIL_APPLY,
      name: 'new',
      ...attributes,
    });
    return like;
  };
  const associations = ['www', 'api'].map((name) => associationResource(account, ids.domain(name)));
  return {
    ids,
    account,
    before,
    created,
    associations,
    site: ids.route('main', 'site'),
    api: ids.route('main', 'api'),
  };
}

describe('incident 4', () => {
  test('a route needs a domain or its default one, and unknown domains are not none', async () => {
    const { before, api, created } = await shop();
    const { hazards } = await review(planDocument(before, changed(before, api, { [DOMAINS]: [] })));
    expect(hazards).toMatchObject([
      {
        rule: 'azure/route-without-domain',
        severity: 'high',
        order: [expect.stringMatching(/^Create the custom domain/), expect.any(String)],
      },
    ]);
    for (const edit of [{ [DOMAINS]: UNTIL_APPLY }, { [DOMAINS]: [UNTIL_APPLY] }])
      expect(await hazardsOf(before, changed(before, api, edit))).toEqual([]);
    const onDefault = changed(before, api, { [DOMAINS]: [], link_to_default_domain: true });
    expect(await hazardsOf(before, onDefault)).toEqual([UNROUTED]);
    const adrift = created(api, { [DOMAINS]: null, cdn_frontdoor_endpoint_id: UNTIL_APPLY });
    expect(await hazardsOf(before, [...before, adrift])).toEqual(['high azure/route-without-domain']);
  });

  test('the resource that switches the default domain off needs a linked domain', async () => {
    const { account, before, api } = await shop();
    const [disabling] = changed(
      [disableLinkResource(account, api)],
      'azurerm_cdn_frontdoor_route_disable_link_to_default_domain',
      { id: UNTIL_APPLY },
    );
    const onDefault = changed(before, api, { [DOMAINS]: [], link_to_default_domain: true });
    expect(await hazardsOf(onDefault, [...onDefault, disabling])).toEqual(['high azure/route-without-domain']);
    const onBoth = changed(before, api, { link_to_default_domain: true });
    expect(await hazardsOf(onBoth, [...onBoth, disabling])).toEqual([]);
  });

  test('a domain goes only after its routes have let go, or with its association', async () => {
    const { ids, before, api, associations } = await shop();
    const twice = changed(before, api, { [DOMAINS]: [ids.domain('api'), ids.domain('spare')] });
    const after = without(changed(before, api, { [DOMAINS]: [ids.domain('spare')] }), ids.domain('api'));
    expect((await review(planDocument(twice, after))).hazards).toMatchObject([
      { rule: 'azure/deleted-while-referenced', message: expect.stringContaining('deletes it before it updates') },
      { rule: 'azure/domain-unrouted', severity: 'medium' },
    ]);
    expect(await hazardsOf([...twice, associations[1]], after)).toEqual([UNROUTED]);
    expect(await hazardsOf(before, without(before, ids.domain('spare')))).toEqual([]);
    expect(await hazardsOf(before, without(before, ids.domain('api'), api))).toEqual([UNROUTED]);
  });

  test('a state shows the route that a plan of another state would break', async () => {
    const { ids, account, before } = await shop();
    const sources = [
      memorySource('memory', () => [
        { name: 'routes.tfstate', text: stateDocument(without(before, ids.domain('api'))) },
      ]),
    ];
    const plan = planDocument([resourceOf(account, ids.domain('api'))], []);
    expect(briefly(await review(plan))).toEqual([]);
    expect(briefly(await review(plan, { sources }))).toEqual(['high azure/deleted-while-referenced']);
  });
});

describe('Terraform deletes first', () => {
  test('a rule set, although its route is updated', async () => {
    const { ids, before, site } = await shop();
    const after = without(
      changed(before, site, { cdn_frontdoor_rule_set_ids: [] }),
      ids.ruleSet('Security'),
      ids.rule('Security', 'Frames'),
    );
    expect(await hazardsOf(before, after)).toEqual([
      'high azure/deleted-while-referenced',
      'medium azure/security-header-removed',
    ]);
  });

  test('an endpoint, although its security policy is updated', async () => {
    const { ids, account, before, site, api } = await shop();
    const idle = without(before, site, api);
    const after = changed(
      without(idle, ids.endpoint('main')),
      ids.securityPolicy('edge'),
      covering(account, ids, [ids.domain('www')]),
    );
    expect(await hazardsOf(idle, after)).toEqual(['high azure/deleted-while-referenced']);
  });

  test('a WAF policy that is replaced', async () => {
    const { ids, account, before } = await shop();
    const replaced = [addressOf(resourceOf(account, ids.waf))];
    expect(await hazardsOf(before, changed(before, ids.waf, { id: UNTIL_APPLY }), { replaced })).toEqual([
      'high azure/deleted-while-referenced',
    ]);
  });

  test('the last origin, although another takes its place', async () => {
    const { ids, before, created } = await shop();
    const only = ids.origin('api', 'only');
    const { hazards } = await review(planDocument(before, [...without(before, only), created(only)]));
    expect(hazards).toMatchObject([{ rule: 'azure/no-enabled-origin', title: expect.stringContaining('on the way') }]);
    expect(await hazardsOf(before, [...before, created(only)])).toEqual([]);
  });
});

function covering(account, ids, hosts) {
  const [{ firewall }] = resourceOf(account, ids.securityPolicy('edge')).instances[0].attributes.security_policies;
  const association = [{ ...firewall[0].association[0], domain: hosts.map((id) => ({ cdn_frontdoor_domain_id: id })) }];
  return { security_policies: [{ firewall: [{ ...firewall[0], association }] }] };
}

test('destroying associations has hidden effects, which are medium while the apply succeeds', async () => {
  const { before, associations } = await shop();
  const both = await review(planDocument([...before, ...associations], before));
  expect(briefly(both)).toEqual(Array(2).fill('high azure/association-side-effects'));
  expect(both.hazards[0].message).toMatch(
    /default domain switched on.*second write fails.*origin path of route “site” is wiped/,
  );
  expect(await hazardsOf([...before, associations[0]], before)).toEqual(['medium azure/association-side-effects']);
});

test('routes conflict in the end state, or on the way to a valid one', async () => {
  const { ids, before, site, api, created } = await shop();
  const onWww = { [DOMAINS]: [ids.domain('www')] };
  expect(await hazardsOf(before, changed(before, api, onWww))).toEqual(['high azure/route-conflict']);
  expect(await hazardsOf(before, [...before, created(api)])).toEqual(['high azure/route-conflict']);
  expect(await hazardsOf(before, changed(before, api, { ...onWww, patterns_to_match: ['/api/*'] }))).toEqual([
    UNROUTED,
  ]);
  const unknown = { [DOMAINS]: [UNTIL_APPLY] };
  expect(await hazardsOf(before, changed(changed(before, api, unknown), site, unknown))).toEqual([]);
  const handedOver = (to) => changed(changed(before, api, onWww), site, { [DOMAINS]: [ids.domain(to)] });
  expect(await hazardsOf(before, handedOver('api'))).toEqual(['high azure/route-conflict']);
  expect(await hazardsOf(before, handedOver('spare'))).toEqual(['medium azure/route-conflict', UNROUTED]);
});

test('a group in use keeps an enabled origin', async () => {
  const { ids, before, api, created } = await shop();
  const off = { enabled: false };
  expect(await hazardsOf(before, changed(before, ids.origin('api', 'only'), off))).toEqual([
    'high azure/no-enabled-origin',
  ]);
  expect(await hazardsOf(before, changed(before, ids.origin('web', 'east'), off))).toEqual([]);

  const [group, origin] = [
    created(ids.originGroup('api')),
    created(ids.origin('api', 'only'), { cdn_frontdoor_origin_group_id: UNTIL_APPLY }),
  ];
  const moved = [...changed(before, api, { cdn_frontdoor_origin_group_id: UNTIL_APPLY }), group];
  const toGroup = { cdn_frontdoor_origin_group_id: [`${addressOf(group)}.id`] };
  const route = before.find(({ instances }) => instances[0].attributes.id === api);
  const references = { [addressOf(route)]: toGroup, [addressOf(origin)]: toGroup };
  expect(await hazardsOf(before, moved, { references })).toEqual(['high azure/no-enabled-origin']);
  expect(await hazardsOf(before, [...moved, origin], { references })).toEqual([]);
});

test('a served domain keeps its WAF', async () => {
  const { ids, account, before } = await shop();
  const policy = ids.securityPolicy('edge');
  const covered = (...hosts) => changed(before, policy, covering(account, ids, hosts));
  expect(await hazardsOf(before, without(before, policy))).toEqual(['high azure/domain-without-waf']);
  expect(await hazardsOf(before, covered(ids.endpoint('main')))).toEqual(['high azure/domain-without-waf']);
  expect(await hazardsOf(before, covered(ids.domain('www')))).toEqual([]);
  expect(await hazardsOf(before, covered(UNTIL_APPLY))).toEqual([]);
  const replaced = [addressOf(resourceOf(account, policy))];
  expect(await hazardsOf(before, changed(before, policy, { id: UNTIL_APPLY }), { replaced })).toEqual([
    'medium azure/domain-without-waf',
  ]);
});

test('a new domain in the place of a served one does not cover it', async () => {
  const { ids, account, before, created } = await shop();
  const after = changed(before, ids.securityPolicy('edge'), covering(account, ids, [UNTIL_APPLY]));
  expect((await review(planDocument(before, after))).verdict).toBe('incomplete');
  const another = created(ids.domain('www'), { host_name: 'new.example.com' });
  expect(await hazardsOf(before, [...after, another])).toEqual(['high azure/domain-without-waf']);
});

test('a default domain that no policy covers is a way around the WAF', async () => {
  const { ids, account, before, site } = await shop();
  const covered = (...hosts) => changed(before, ids.securityPolicy('edge'), covering(account, ids, hosts));
  const opening = (start) =>
    hazardsOf(...[false, true].map((isOn) => changed(start, site, { link_to_default_domain: isOn })));
  expect(await opening(covered(ids.domain('www')))).toEqual(['medium azure/domain-without-waf']);
  expect(await opening(covered(ids.domain('www'), ids.endpoint('main')))).toEqual([]);
});

test('an endpoint that stays must keep serving', async () => {
  const { ids, before, site, api } = await shop();
  const silenced = ['high azure/endpoint-silenced'];
  expect(await hazardsOf(before, changed(before, ids.endpoint('main'), { enabled: false }))).toEqual(silenced);
  expect(await hazardsOf(before, without(before, site, api))).toEqual(silenced);
  expect(await hazardsOf(before, without(before, api))).toEqual(['high azure/domain-unrouted']);
});

test('a value that a rule goes by is marked as sensitive', async () => {
  const { before, api } = await shop();
  const hiding = (name) => {
    const plan = JSON.parse(planDocument(before, changed(before, api, { [DOMAINS]: [] })));
    plan.resource_changes.find(({ change }) => change.actions[0] === 'update').change.after_sensitive = {
      [name]: true,
    };
    return review(plan);
  };
  expect(briefly(await hiding(DOMAINS))).toEqual(['high azure/route-without-domain']);
  const hidden = await hiding('link_to_default_domain');
  expect([briefly(hidden), blockersOf(hidden)]).toEqual([[UNROUTED], [expect.stringContaining('link_to')]]);
});

const BLOCK = { name: 'Bots', enabled: true, priority: 1, action: 'Block', type: 'MatchRule', match_condition: [] };
const MANAGED = { type: 'Microsoft_DefaultRuleSet', version: '2.1', action: 'Block', exclusion: [], override: [] };
const override = (rule) => ({
  managed_rule: [
    {
      ...MANAGED,
      override: [{ rule_group_name: 'SQLI', exclusion: [], rule: [{ rule_id: '942100', exclusion: [], ...rule }] }],
    },
  ],
});

test.each([
  ['detection mode', { mode: 'Detection' }, 'high'],
  ['switching it off', { enabled: false }, 'high'],
  ['no managed rules', { managed_rule: [] }, 'high'],
  ['a blocking rule that only logs', { custom_rule: [{ ...BLOCK, action: 'Log' }] }, 'high'],
  ['a rule that allows', { custom_rule: [BLOCK, { ...BLOCK, name: 'Office', priority: 2, action: 'Allow' }] }, 'high'],
  ['a managed rule switched off', override({ enabled: false, action: 'Block' }), 'medium'],
  [
    'an exclusion',
    {
      managed_rule: [
        { ...MANAGED, exclusion: [{ match_variable: 'QueryStringArgNames', operator: 'Equals', selector: 'q' }] },
      ],
    },
    'medium',
  ],
  ['a rule under a new name', { custom_rule: [{ ...BLOCK, name: 'Robots' }] }, undefined],
  ['a new name and action', { custom_rule: [{ ...BLOCK, name: 'Robots', action: 'Log' }] }, 'high'],
  ['another generation of default rules', { managed_rule: [{ ...MANAGED, type: 'DefaultRuleSet' }] }, undefined],
  ['a stricter override', override({ enabled: true, action: 'Block' }), undefined],
  ['another blocking rule', { custom_rule: [BLOCK, { ...BLOCK, name: 'Scrapers', priority: 2 }] }, undefined],
])('whether a WAF policy is weakened by %s', async (_, edit, severity) => {
  const { ids, before } = await shop();
  const strict = changed(before, ids.waf, {
    enabled: true,
    mode: 'Prevention',
    custom_rule: [BLOCK],
    managed_rule: [MANAGED],
  });
  expect(await hazardsOf(strict, changed(strict, ids.waf, edit))).toEqual(
    severity ? [`${severity} azure/waf-weakened`] : [],
  );
});

test('a WAF policy that stops nothing cannot be weakened, and one that logs can', async () => {
  const { ids, before } = await shop();
  const waf = (enabled, action) =>
    changed(before, ids.waf, { enabled, mode: 'Prevention', custom_rule: [{ ...BLOCK, action }] });
  expect(await hazardsOf(waf(false, 'Block'), waf(false, 'Allow'))).toEqual([]);
  expect(await hazardsOf(waf(true, 'Log'), waf(true, 'Allow'))).toEqual(['high azure/waf-weakened']);
});

test.each([
  [false, ['high azure/waf-weakened']],
  [true, []],
])('a security policy is pointed at a WAF policy with enabled = %s', async (enabled, expected) => {
  const { ids, before, created } = await shop();
  const id = ids.waf.replace(/[^/]+$/, 'new');
  const both = [...before, created(ids.waf, { id, enabled })];
  const swapped = changed(both, ids.securityPolicy('edge'), ({ security_policies: [{ firewall }] }) => ({
    security_policies: [{ firewall: [{ ...firewall[0], cdn_frontdoor_firewall_policy_id: id }] }],
  }));
  expect(await hazardsOf(both, swapped)).toEqual(expected);
});

test('destroying everything is one critical hazard', async () => {
  const { before, associations } = await shop();
  expect(await hazardsOf([...before, associations[0]], [])).toEqual(['critical azure/profile-destroyed']);
});

describe.skipIf(!CORPUS)('plans that the real provider made', () => {
  const folder = 'azure/real-provider/hazards';
  const outcomes = CORPUS ? readdirSync(join(CORPUS, folder)).filter((name) => name.endsWith('.outcome.json')) : [];
  test.each(outcomes)('%s: stopped exactly if its apply failed', async (name) => {
    const { hazards } = await review(corpusJson(`${folder}/${name.replace('.outcome', '.plan')}`));
    expect(hazards.some(({ severity }) => isAtLeast(severity, 'high'))).toBe(
      !corpusJson(`${folder}/${name}`).applySucceeded,
    );
  });
});

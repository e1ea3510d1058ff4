import { describe, expect, it } from 'vitest';
import { action, condition, responseHeader } from '../../../mocks/azure/console/rule-parts.ts';
import {
  associationResource,
  disableLinkResource,
  overlayResource,
  profileResources,
} from '../../../mocks/azure/terraform.ts';
import { ARM, createAzureWorld, references } from './world.ts';

const PENDING = 'azure/domain-validation-pending';
/** What the shop always has: a domain that awaits validation, and one with no WAF. */
const USUAL = ['azure/domain-in-no-security-policy', PENDING];
const alarms = ({ rules }) => rules.filter((rule) => !USUAL.includes(rule));
const findingsOf = ({ report }) => report.resources.flatMap(({ findings }) => findings);
const statusOf = ({ report }, id) => report.resources.find((resource) => resource.id === id.toLowerCase()).status;

describe('an untouched profile', () => {
  it('shows nothing, however its lists are paged', async () => {
    const world = await createAzureWorld({ settings: { pageSize: 1 } });
    world.record(associationResource(world.account, world.ids.domain('www')));
    const view = await world.scan();
    expect(new Set(view.statuses)).toEqual(new Set(['in-sync']));
    expect(view).toMatchObject({ outcomes: [], notCompared: [], report: { serving: 'yes' } });
    expect(view.offers).not.toContain('restore');
    expect(findingsOf(view)).toMatchObject(USUAL.map((rule) => ({ rule, severity: 'info' })));
  });

  it('is not disturbed by id casing or malformed rule-set entries', async () => {
    const { account, ids, scan } = await createAzureWorld();
    account.force(ids.route('main', 'site'), {
      ruleSets: [null, { id: null }, {}, 7, { id: ids.ruleSet('Security').toUpperCase() }],
      originGroup: { id: ids.originGroup('web').toLowerCase() },
    });
    expect(new Set((await scan()).statuses)).toEqual(new Set(['in-sync']));
  });
});

describe('differences', () => {
  it('names a rule set attached in the portal, and draws a lost link and an unmanaged origin', async () => {
    const { account, ids, scan, engine } = await createAzureWorld();
    account.update(ids.route('main', 'api'), {
      ruleSets: references(ids.ruleSet('Security')),
      customDomains: references(ids.domain('spare')),
    });
    account.put(ids.origin('web', 'hotfix'), { properties: { hostName: 'hotfix.example.com' } });
    const { paths, report } = await scan();
    expect(paths).toEqual([
      'removed cdn_frontdoor_custom_domain_ids > api',
      'added cdn_frontdoor_custom_domain_ids > spare',
      'added cdn_frontdoor_rule_set_ids > security',
    ]);
    const name = (id) => id.split('/').at(-1);
    const marked = report.diagram.links.filter(({ status }) => status !== 'same');
    expect(marked.map(({ from, to, status }) => `${status} ${name(from)} ${name(to)}`).sort()).toEqual([
      'extra spare api',
      'extra web hotfix',
      'missing api api',
    ]);
    expect((await engine.views.fleet()).unmanaged.map((one) => one.name)).toEqual(['hotfix']);
  });

  it('sees a changed secret, and keeps it out of the report', async () => {
    const { account, ids, scan, record } = await createAzureWorld();
    const guard = (key) => {
      account.update(ids.rule('Security', 'Frames'), {
        actions: [action('ModifyRequestHeader', { headerAction: 'Overwrite', headerName: 'X-Key', value: key })],
        conditions: [condition('RequestHeader', 'Equal', [key], { selector: 'X-Key' })],
      });
      const matchConditions = [
        { matchVariable: 'RequestHeader', selector: 'X-Key', operator: 'Equal', matchValue: [key] },
      ];
      account.update(ids.waf, {
        customRules: { rules: [{ name: 'Key', priority: 1, ruleType: 'MatchRule', action: 'Allow', matchConditions }] },
      });
    };
    guard('SECRET-1');
    record();
    guard('SECRET-2');
    const views = [await scan(), await scan(ids.waf.toLowerCase())];
    expect(views.flatMap(({ paths }) => paths)).toEqual([
      'changed actions > request_header_action > X-Key > value',
      'changed conditions > request_header_condition > X-Key > match_values',
      'changed custom_rule > Key > match_condition > RequestHeader X-Key > match_values',
    ]);
    expect(JSON.stringify(views)).not.toContain('SECRET');
  });

  it('minds the order of actions on one header', async () => {
    const { account, ids, scan, record } = await createAzureWorld();
    const actions = [responseHeader('X-A', '1'), responseHeader('X-A', '2')];
    account.update(ids.rule('Security', 'Frames'), { actions });
    record();
    account.update(ids.rule('Security', 'Frames'), { actions: actions.toReversed() });
    expect((await scan()).paths).toHaveLength(2);
  });
});

describe('findings', () => {
  const off = { enabledState: 'Disabled' };
  it.each([
    ['azure/endpoint-disabled', 'critical', 'no', (account, ids) => account.update(ids.endpoint('main'), off)],
    ['azure/route-disabled', 'high', 'yes', (account, ids) => account.update(ids.route('main', 'api'), off)],
    [
      'azure/route-without-domain',
      'high',
      'yes',
      (account, ids) => account.force(ids.route('main', 'api'), { customDomains: [] }),
    ],
    ['azure/no-enabled-origin', 'critical', 'yes', (account, ids) => account.force(ids.origin('api', 'only'), off)],
    [
      'azure/default-domain-exposed',
      'high',
      'yes',
      (account, ids) => account.update(ids.route('main', 'api'), { linkToDefaultDomain: 'Enabled' }),
    ],
    [
      'azure/domain-validation-failed',
      'high',
      'yes',
      (account, ids) => account.setValidation(ids.domain('www'), 'TimedOut'),
    ],
    [
      'azure/provisioning-failed',
      'high',
      'yes',
      (account, ids) => account.force(ids.origin('web', 'east'), { provisioningState: 'Failed' }),
    ],
  ])('raises %s', async (rule, severity, serving, change) => {
    const { account, ids, scan } = await createAzureWorld();
    change(account, ids);
    const view = await scan();
    const own = findingsOf(view).filter((one) => !USUAL.includes(one.rule) && one.rule !== 'hostname-not-served');
    expect(own).toMatchObject([{ rule, severity }]);
    expect(view.report.serving).toBe(serving);
  });

  it('names a served domain that lost its WAF, and not one that is not served', async () => {
    const { account, ids, scan } = await createAzureWorld();
    account.delete(ids.securityPolicy('edge'));
    const lost = findingsOf(await scan()).filter(({ rule }) => rule === 'azure/domain-without-waf');
    expect(lost.map(({ title }) => title)).toEqual(['www.example.com has lost its WAF']);
  });

  it('stays down after a refresh has copied the outage into state', async () => {
    const { account, ids, scan, record } = await createAzureWorld();
    account.update(ids.endpoint('main'), off);
    record();
    expect(alarms(await scan())).toEqual(['azure/not-serving']);
  });

  it('raises one alarm for a deleted profile', async () => {
    const { account, ids, scan } = await createAzureWorld();
    account.forceDelete(ids.id);
    const view = await scan();
    expect(new Set(view.statuses)).toEqual(new Set(['missing']));
    expect(findingsOf(view)).toMatchObject([{ rule: 'resource-missing', severity: 'critical' }]);
  });
});

describe('a read that fails', () => {
  it.each([403, 404, 500])('makes what the list holds unknown on HTTP %i, and offers nothing', async (status) => {
    const { azure, ids, scan } = await createAzureWorld();
    azure.faults.on({ path: /\/origins\?/ }).respond(status, { body: { error: { code: 'NotFound' } } });
    const view = await scan();
    expect(statusOf(view, ids.origin('web', 'east'))).toBe('unknown');
    expect(statusOf(view, ids.domain('www'))).toBe('in-sync');
    expect(view).toMatchObject({ offers: [], outcomes: [], report: { serving: 'unknown' } });
  });

  it('leaves an open finding open', async () => {
    const { azure, account, ids, scan } = await createAzureWorld();
    account.force(ids.origin('api', 'only'), { enabledState: 'Disabled' });
    await scan();
    azure.faults.on({ path: /\/routes\?/ }).respond(403);
    expect((await scan()).outcomes).toEqual(['open', 'open']);
  });

  it('sends one request for each Refresh until a long Retry-After has passed', async () => {
    const { azure, account, ids, clock, scan, writeState } = await createAzureWorld();
    // A WAF policy's read starts beside the profile's, and may leave before the first refusal is back.
    writeState(profileResources(account, ids.id));
    azure.throttleFor(372_000);
    expect(new Set((await scan()).statuses)).toEqual(new Set(['unknown']));
    azure.requests.clear();
    await scan();
    expect(azure.requests.all()).toHaveLength(1);
    clock.advance(372_000);
    expect(new Set((await scan()).statuses)).toEqual(new Set(['in-sync']));
  });

  it('does not follow a next page to another origin', async () => {
    const world = await createAzureWorld();
    const { azure, ids, clock } = world;
    const origins = new Set();
    const fetch = (request) => {
      origins.add(new URL(request.url).origin);
      return azure.fetch(request);
    };
    world.restart({ transport: { fetch, clock } });
    const nextLink = `https://elsewhere.invalid${ids.id}/customDomains?page=2`;
    azure.faults.on({ path: /\/customDomains\?/ }).respond(200, { body: { value: [], nextLink } });
    expect(statusOf(await world.scan(), ids.domain('www'))).toBe('unknown');
    expect([...origins]).toEqual([ARM]);
  });
});

describe('what is laid over a route', () => {
  it.each([1, 2])('follows an azapi %i overlay, and reports a change to it once', async (major) => {
    const { account, ids, scan, record } = await createAzureWorld();
    const route = ids.route('main', 'api');
    const properties = { customDomains: references(ids.domain('api'), ids.domain('spare')) };
    record(overlayResource(route, { properties }, { major }));
    expect((await scan()).paths).toEqual(['removed cdn_frontdoor_custom_domain_ids > spare']);
    account.update(route, properties);
    expect(new Set((await scan()).statuses)).toEqual(new Set(['in-sync']));
  });

  it('lets the 3.x resource own the default link', async () => {
    const { account, ids, scan, record, editResource } = await createAzureWorld();
    const route = ids.route('main', 'api');
    record(disableLinkResource(account, route));
    editResource(route, (attributes) => Object.assign(attributes, { link_to_default_domain: true }));
    expect((await scan()).paths).toEqual([]);
    account.update(route, { linkToDefaultDomain: 'Enabled' });
    expect(alarms(await scan())).toEqual(['azure/default-domain-exposed']);
  });
});

describe('signing in', () => {
  it('asks the sovereign authority once per token, and never for a managed identity unbidden', async () => {
    const world = await createAzureWorld();
    const requests = [];
    const entraToken = async (request) => {
      requests.push(request);
      return { token: world.azure.token, expiresAt: world.clock.now() + 3_600_000 };
    };
    world.restart({ environment: { ARM_ENVIRONMENT: 'china' }, entraToken });
    await world.scan();
    expect((await world.scan()).report.serving).toBe('yes');
    expect(requests).toMatchObject([
      {
        scope: 'https://management.chinacloudapi.cn/.default',
        authority: 'https://login.chinacloudapi.cn',
        allowsManagedIdentity: false,
      },
    ]);
    world.clock.advance(3_400_000);
    await world.scan();
    expect(requests).toHaveLength(2);
  });
});

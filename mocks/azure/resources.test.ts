import { describe, expect, it } from 'vitest';
import { responseHeader } from './console/rule-parts.ts';
import { SUBSCRIPTION } from './ids.ts';
import { listAt, textAt } from './json.ts';
import { createHarness, ORIGIN } from './testing/harness.ts';

describe('writes', () => {
  it('replace everything with PUT, and only what is named with PATCH', async () => {
    const { call, account, shop } = createHarness({ synchronous: true });
    const id = shop.route('main', 'site');
    await call('PATCH', id, { properties: { httpsRedirect: 'Enabled', novelty: 1 } });
    expect(account.get(id).properties).toMatchObject({ originPath: '/site', ruleSets: { length: 1 }, novelty: 1 });
    await call('PATCH', id, { properties: { originPath: null } });
    expect(account.get(id).properties).toMatchObject({ originPath: null, httpsRedirect: 'Enabled', novelty: 1 });

    const { originGroup, customDomains } = account.get(id).properties;
    await call('PUT', id, { properties: { originGroup, customDomains } });
    expect(account.get(id).properties).toMatchObject({ ruleSets: [], httpsRedirect: 'Disabled' });
    expect(account.get(id).properties).not.toHaveProperty('novelty');
  });

  it('cannot set what is read-only', () => {
    const { account, shop } = createHarness();
    const before = account.get(shop.domain('spare'));
    account.update(shop.domain('spare'), { domainValidationState: 'Approved', validationProperties: null });
    expect(account.get(shop.domain('spare'))).toEqual(before);
  });

  it('replace tags whole, and patch nothing else of a WAF policy', async () => {
    const { call, account, shop } = createHarness();
    account.patch(shop.waf, { tags: { a: '1' } });
    await call('PATCH', shop.waf, { tags: { b: '2' }, properties: { policySettings: { mode: 'Detection' } } });
    expect(account.get(shop.waf).tags).toEqual({ b: '2' });
    expect(textAt(account.get(shop.waf), 'properties.policySettings.mode')).toBe('Prevention');
  });

  it('match ids in any case, and keep the case of names and references', async () => {
    const { call, shop } = createHarness();
    const ruleSets = [{ id: shop.ruleSet('Security').toUpperCase() }];
    const { body } = await call('PATCH', shop.route('MAIN', 'API'), { properties: { ruleSets } });
    expect(body).toMatchObject({
      id: expect.stringMatching(
        /\/resourcegroups\/rg-edge\/providers\/Microsoft\.Cdn\/profiles\/shop\/afdendpoints\/main\/routes\/api$/,
      ),
      properties: { ruleSets },
    });
  });

  it('go to a batch rule set as a whole, which older API versions do not show', async () => {
    const { call, account } = createHarness();
    const rule = { actions: [responseHeader('X-A', 'b')] };
    const ids = account.createProfile({ name: 'batch', batchRuleSets: { All: { First: rule } } });
    const rules = async (version: string): Promise<unknown[]> =>
      listAt((await call('GET', `${ORIGIN}${ids.ruleSet('All')}?api-version=${version}`)).body, 'properties.rules');
    expect(await rules('2025-12-01')).toMatchObject([{ ruleName: 'First', matchProcessingBehavior: 'Continue' }]);
    expect(await rules('2025-04-15')).toEqual([]);
    expect((await call('PUT', ids.rule('All', 'Second'), { properties: rule })).status).toBe(400);
  });
});

describe('reads', () => {
  it('come in pages, the last without a link', async () => {
    const { call, shop } = createHarness({ pageSize: 2 });
    const first = await call('GET', `${shop.id}/customDomains`);
    expect(first.body).toMatchObject({ value: [{ name: 'www' }, { name: 'api' }] });
    expect((await call('GET', textAt(first.body, 'nextLink'))).body).toEqual({
      value: [expect.objectContaining({ name: 'spare' })],
    });
  });

  it('list profiles by subscription or group, and no children of a missing parent', async () => {
    const { call, account, shop } = createHarness();
    account.createProfile({ name: 'blog', resourceGroup: 'rg-edge-2' });
    const names = async (scope: string): Promise<string[]> => {
      const { body } = await call('GET', `/subscriptions/${SUBSCRIPTION}${scope}/providers/Microsoft.Cdn/profiles`);
      return listAt(body, 'value').map((profile) => textAt(profile, 'name'));
    };
    expect([await names(''), await names('/resourceGroups/rg-edge')]).toEqual([['shop', 'blog'], ['shop']]);
    expect((await call('GET', `${shop.endpoint('absent')}/routes`)).status).toBe(404);
  });
});

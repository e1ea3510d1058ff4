import { describe, expect, it } from 'vitest';
import { references } from './console/declarations.ts';
import { action, condition, responseHeader } from './console/rule-parts.ts';
import type { Json } from './json.ts';
import { createHarness } from './testing/harness.ts';

const OFF = { enabledState: 'Disabled' };

function override(id: string): Json {
  return { actions: [action('RouteConfigurationOverride', { originGroupOverride: { originGroup: { id } } })] };
}

describe("a route's domains", () => {
  it('cannot all go, unless the same write switches the default domain on', async () => {
    const { call, account, shop } = createHarness();
    const id = shop.route('main', 'api');
    const before = account.get(id);
    expect(await call('PATCH', id, { properties: { customDomains: [] } })).toMatchObject({
      status: 400,
      body: { error: { code: 'BadRequest', message: expect.stringContaining('At least one domain') } },
    });
    expect(account.get(id)).toEqual(before);

    account.update(id, { customDomains: [], linkToDefaultDomain: 'Enabled' });
    expect(() => account.update(id, { linkToDefaultDomain: 'Disabled' })).toThrow('At least one domain');
    account.update(id, { customDomains: references(shop.domain('spare')), linkToDefaultDomain: 'Disabled' });
  });

  it('conflict only where domain, pattern and protocol are all shared', () => {
    const { account, shop } = createHarness();
    const [site, api] = [shop.route('main', 'site'), shop.route('main', 'api')];
    const customDomains = references(shop.domain('www').toLowerCase());
    expect(() => account.update(api, { customDomains })).toThrow(
      /Domain: www.example.com, Path pattern: \/\*, Protocol: Http .* Route api .* Endpoint main, Route site\./,
    );
    account.update(api, { customDomains, patternsToMatch: ['/api/*'] });
    account.update(site, { supportedProtocols: ['Https'] });
    account.update(api, { patternsToMatch: ['/*'], supportedProtocols: ['Http'] });
  });

  it('include the default domain, even on a disabled route', () => {
    const { account, shop } = createHarness();
    account.update(shop.route('main', 'site'), { linkToDefaultDomain: 'Enabled', ...OFF });
    expect(() => account.update(shop.route('main', 'api'), { linkToDefaultDomain: 'Enabled' })).toThrow(
      /has a conflict.*azurefd\.net/,
    );
  });

  it("must exist, be of the route's profile and serve no other endpoint", () => {
    const { account, shop } = createHarness();
    const other = account.createProfile({ name: 'other', domains: { blog: 'blog.example.com' } });
    account.put(shop.endpoint('second'), { location: 'global' });
    const link = (id: string) => (): void =>
      account.put(shop.route('second', 'new'), {
        properties: {
          originGroup: { id: shop.originGroup('web') },
          customDomains: [{ id }],
          patternsToMatch: ['/new'],
        },
      });
    expect(link(shop.domain('absent'))).toThrow('does not exist');
    expect(link(other.domain('blog'))).toThrow('another profile');
    expect(link(shop.domain('www'))).toThrow('already associated with Endpoint main');
    expect(link(shop.domain('spare'))).not.toThrow();
  });
});

describe('deletion', () => {
  it('takes a domain off its routes first, then off its security policy', () => {
    const { account, shop } = createHarness();
    const remove = (): void => account.delete(shop.domain('www'));
    expect(remove).toThrow('still associated with a route');
    account.update(shop.route('main', 'site'), { customDomains: references(shop.domain('spare')) });
    expect(remove).toThrow("associated with security policy 'edge'");
    account.delete(shop.securityPolicy('edge'));
    remove();
    expect(account.has(shop.domain('www'))).toBe(false);
  });

  it('spares whatever else is referred to', () => {
    const { account, shop } = createHarness();
    expect(() => account.delete(shop.ruleSet('Security'))).toThrow('still associated with a route');
    expect(() => account.delete(shop.originGroup('web'))).toThrow('still associated with a route');
    expect(() => account.delete(shop.endpoint('main'))).toThrow('security policy');
    expect(() => account.delete(shop.waf)).toThrow('security policy');
  });

  it('spares a certificate in use', () => {
    const { account } = createHarness();
    const ids = account.createProfile({ name: 'own', secrets: { tls: 'wildcard' }, domains: { a: 'a.example.com' } });
    account.update(ids.domain('a'), {
      tlsSettings: { certificateType: 'CustomerCertificate', secret: { id: ids.secret('tls') } },
    });
    expect(() => account.delete(ids.secret('tls'))).toThrow("associated with 'a'");
  });

  it('takes the children along', () => {
    const { account, shop } = createHarness();
    account.delete(shop.id);
    expect(account.list(shop.id)).toEqual([]);
  });
});

describe('origins', () => {
  it('keep one enabled while a route uses their group', () => {
    const { account, shop } = createHarness();
    account.update(shop.origin('web', 'east'), OFF);
    expect(() => account.update(shop.origin('web', 'west'), OFF)).toThrow('last origin');
    expect(() => account.delete(shop.origin('web', 'west'))).toThrow('last origin');
    account.delete(shop.origin('web', 'east'));
  });

  it('keep one enabled while only a rule uses their group', () => {
    const { account, shop } = createHarness();
    const disable = (): void => account.update(shop.origin('api', 'only'), OFF);
    account.put(shop.rule('Security', 'Divert'), { properties: override(shop.originGroup('api')) });
    account.delete(shop.route('main', 'api'));
    expect(disable).toThrow('last origin');
    account.delete(shop.rule('Security', 'Divert'));
    disable();
    expect(() => account.update(shop.route('main', 'site'), { originGroup: { id: shop.originGroup('api') } })).toThrow(
      'at least one enabled origin',
    );
  });

  it('count only once they have been created', async () => {
    const { call, clock, shop } = createHarness();
    await call('PUT', shop.origin('api', 'next'), { properties: { hostName: 'next.example.com' } });
    expect((await call('DELETE', shop.origin('api', 'only'))).status).toBe(400);
    clock.advance(10_000);
    expect((await call('DELETE', shop.origin('api', 'only'))).status).toBe(202);
  });
});

describe('values', () => {
  const { account, shop } = createHarness();
  const rule = shop.rule('Security', 'Frames');
  const privateLink = { sharedPrivateLinkResource: { privateLinkLocation: 'westeurope' } };
  const associations = [{ domains: references(shop.domain('www')), patternsToMatch: ['/admin/*'] }];

  it.each<[string, string, Json]>([
    ['both Http and Https', shop.route('main', 'api'), { httpsRedirect: 'Enabled', supportedProtocols: ['Https'] }],
    ['Enabled or Disabled', shop.route('main', 'api'), { enabledState: true }],
    ['between 1 and 1000', shop.origin('web', 'east'), { weight: 0 }],
    ['name check', shop.origin('web', 'east'), { ...privateLink, enforceCertificateNameCheck: false }],
    ['5 actions', rule, { actions: Array(6).fill(responseHeader('A', 'b')) }],
    ['10 conditions', rule, { conditions: Array(11).fill(condition('UrlPath', 'Any', [])) }],
    ['typeName', rule, { actions: [{ name: 'UrlRewrite', parameters: {} }] }],
    ['cannot be changed', shop.domain('www'), { hostName: 'new.example.com' }],
    ["must be '/*'", shop.securityPolicy('edge'), { parameters: { associations } }],
    ['at least one domain', shop.securityPolicy('edge'), { parameters: { associations: [{ domains: [] }] } }],
  ])('are refused with "%s"', (message, id, properties) => {
    expect(() => account.update(id, properties)).toThrow(message);
  });

  it('keep Premium features to Premium', () => {
    const sku = 'Standard_AzureFrontDoor';
    const originGroups = { web: { origins: { a: { hostName: 'a.example.com', ...privateLink } } } };
    const properties = { managedRules: { managedRuleSets: [{ ruleSetType: 'Microsoft_DefaultRuleSet' }] } };
    expect(() => account.createProfile({ name: 'small', sku, originGroups })).toThrow('Premium');
    expect(() => account.createWafPolicy({ name: 'small', sku, properties })).toThrow('Premium');
    expect(() => account.patch(shop.id, { sku: { name: sku } })).toThrow('downgraded');
  });
});

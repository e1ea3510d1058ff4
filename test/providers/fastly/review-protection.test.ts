import { describe, expect, test } from 'vitest';
import { serviceResource } from '../../../mocks/fastly/terraform/service.ts';
import { planDocument, UNTIL_APPLY } from '../../../mocks/shared/plan-document.ts';
import { CORPUS, corpusJson } from '../../support/files.ts';
import {
  addressOf,
  blockersOf,
  briefly,
  changed,
  hazardsOf,
  previewOf,
  resource,
  review,
} from '../../support/review.ts';
import { createWorld } from '../../support/world.ts';

const VCL = 'fastly_service_vcl';
const FQDN = 'shop.example.com';

const NGWAF = { enabled: true, traffic_ramp: 100, workspace_id: 'w' };
const PRODUCTS = {
  ngwaf: [NGWAF],
  bot_management: [{ enabled: true, contentguard: 'on' }],
  ddos_protection: [{ enabled: true, mode: 'block' }],
};
const BACKEND = {
  name: 'app',
  address: 'app.example.com',
  use_ssl: true,
  ssl_check_cert: true,
  min_tls_version: '1.3',
  ssl_client_cert: 'PEM',
};
const LIMITER = {
  name: 'login',
  action: 'response',
  rps_limit: 10,
  http_methods: 'GET,POST',
  client_key: 'req.http.Fastly-Client-IP',
};
const HTTPS = { name: 'https', force_ssl: true, request_condition: '' };

const products = (more) => ({ product_enablement: [{ ...PRODUCTS, ...more }] });
const ngwaf = (more) => products({ ngwaf: [{ ...NGWAF, ...more }] });
const backend = (more) => ({ backend: [{ ...BACKEND, ...more }] });
const limiter = (more) => ({ rate_limiter: [{ ...LIMITER, ...more }] });
const https = (more) => ({ request_setting: [{ ...HTTPS, ...more }] });

async function shop(more) {
  const strict = {
    ...products(),
    ...backend(),
    ...limiter(),
    ...https(),
    director: [],
    waf: [{ waf_id: '1' }],
    ...more,
  };
  return changed([serviceResource((await createWorld()).account, 'shop')], VCL, strict);
}

const PROTECTION_OFF = 'high fastly/protection-disabled';

test.each([
  ['no product block', { product_enablement: [] }, ['high fastly/waf-disabled', PROTECTION_OFF, PROTECTION_OFF]],
  ['no WAF block', products({ ngwaf: [] }), ['high fastly/waf-disabled']],
  ['a ramp of 0', ngwaf({ traffic_ramp: 0 }), ['high fastly/waf-disabled']],
  ['a lower ramp', ngwaf({ traffic_ramp: 50 }), ['medium fastly/waf-weakened']],
  ['another workspace', ngwaf({ workspace_id: 'x' }), ['medium fastly/waf-weakened']],
  ['no legacy WAF', { waf: [] }, ['high fastly/waf-disabled']],
  ['no bot management', products({ bot_management: [] }), [PROTECTION_OFF]],
  [
    'no ContentGuard',
    products({ bot_management: [{ enabled: true, contentguard: 'off' }] }),
    ['medium fastly/protection-disabled'],
  ],
  ['DDoS protection that logs', products({ ddos_protection: [{ enabled: true, mode: 'log' }] }), [PROTECTION_OFF]],
  ['no TLS to the origin', backend({ use_ssl: false, ssl_check_cert: false }), ['high fastly/tls-weakened']],
  ['no TLS under a new name', backend({ name: 'new', use_ssl: false }), ['high fastly/tls-weakened']],
  ['no certificate check', backend({ ssl_check_cert: false }), ['high fastly/tls-weakened']],
  ['TLS 1.0', backend({ min_tls_version: '1.0' }), ['high fastly/tls-weakened']],
  ['TLS 1.2', backend({ min_tls_version: '1.2' }), ['medium fastly/tls-weakened']],
  ['no client certificate', backend({ ssl_client_cert: '' }), ['medium fastly/tls-weakened']],
  ['no redirect', https({ force_ssl: false }), ['high fastly/https-redirect-removed']],
  ['no request setting', { request_setting: [] }, ['high fastly/https-redirect-removed']],
  ['a redirect for some', https({ request_condition: 'is/static' }), ['medium fastly/https-redirect-removed']],
  ['no rate limiter', { rate_limiter: [] }, ['high fastly/rate-limit-weakened']],
  ['a limiter that logs', limiter({ action: 'log_only' }), ['high fastly/rate-limit-weakened']],
  ['a higher limit', limiter({ rps_limit: 99 }), ['medium fastly/rate-limit-weakened']],
  ['fewer limited methods', limiter({ http_methods: 'GET' }), ['medium fastly/rate-limit-weakened']],
  ['no HSTS', { header: [] }, ['medium fastly/security-header-removed']],
])('a service is weakened by %s, and not by the way back', async (_, edit, expected) => {
  const strict = await shop();
  const loose = changed(strict, VCL, edit);
  expect(await hazardsOf(strict, loose)).toEqual(expected);
  if (!_.includes('workspace')) expect(await hazardsOf(loose, strict)).toEqual([]);
});

test.each([
  ['new names', { ...backend({ name: 'b' }), ...limiter({ name: 'l' }), ...https({ name: 'h' }) }],
  ['a new client certificate', backend({ ssl_client_cert: 'PEM 2' })],
  ['another product', products({ brotli_compression: true })],
])('%s leave a plan clear', async (_, edit) => {
  const strict = await shop();
  expect((await review(planDocument(strict, changed(strict, VCL, edit)))).verdict).toBe('clear');
});

test.each([
  [{ product_enablement: UNTIL_APPLY }],
  [products({ ngwaf: UNTIL_APPLY })],
  [ngwaf({ traffic_ramp: UNTIL_APPLY })],
  [backend({ use_ssl: UNTIL_APPLY })],
  [{ rate_limiter: UNTIL_APPLY, request_setting: UNTIL_APPLY, header: UNTIL_APPLY }],
])('a protection that is unknown is listed, and not lost: %#', async (edit) => {
  const strict = await shop();
  const result = await review(planDocument(strict, changed(strict, VCL, edit)));
  expect([result.verdict, result.hazards, blockersOf(result)]).toEqual(['incomplete', [], []]);
});

test('a protection that changes under a sensitive mark is not judged', async () => {
  const strict = await shop();
  const plan = JSON.parse(planDocument(strict, changed(strict, VCL, ngwaf({ traffic_ramp: 0 }))));
  plan.resource_changes[0].change.after_sensitive = { product_enablement: [{ ngwaf: [{ traffic_ramp: true }] }] };
  expect(blockersOf(await review(plan))).toEqual([expect.stringContaining('traffic_ramp')]);
});

test('a service with reuse is deactivated, not deleted', async () => {
  const [{ severity, message }] = (await review(planDocument(await shop({ reuse: true }), []))).hazards;
  expect([severity, message]).toEqual([
    'critical',
    expect.stringMatching(/^The apply deactivates (?!.*(delete|for good))/),
  ]);
});

describe('versionless domains', () => {
  const REMOVED = ['high fastly/domain-removed'];
  const domain = (more, name) => resource('fastly_domain', { id: 'd', fqdn: FQDN, service_id: '', ...more }, name);
  const link = (more, name) =>
    resource('fastly_domain_service_link', { domain_id: 'd', service_id: 'shop', ...more }, name);
  const linked = domain({ service_id: 'shop' });

  test.each([
    ['a linked one is destroyed', [linked], [], REMOVED],
    ['an idle one is destroyed', [domain()], [], []],
    ['its service is taken off', [linked], [domain()], REMOVED],
    ['it gets another service', [linked], [domain({ service_id: UNTIL_APPLY })], []],
    ['its link is destroyed', [domain(), link()], [domain()], REMOVED],
    ['its link is destroyed after a refresh', [linked, link()], [linked], REMOVED],
    ['both are destroyed', [linked, link()], [], REMOVED],
    ['a link takes over', [linked], [domain(), link()], []],
    ['its link gets another service', [domain(), link()], [domain(), link({ service_id: 'other' })], []],
  ])('%s', async (_, before, after, expected) => expect(await hazardsOf(before, after)).toEqual(expected));

  test('one that is replaced is gone for a moment', async () => {
    const after = [domain({ id: UNTIL_APPLY, service_id: 'shop' })];
    expect(await hazardsOf([linked], after, { replaced: [addressOf(linked)] })).toEqual([
      'medium fastly/domain-removed',
    ]);
  });

  test('a successor counts only if it is linked to a service', async () => {
    const before = await shop();
    const dropped = changed(before, VCL, { domain: [] });
    const [made, other] = [
      domain({ id: UNTIL_APPLY }),
      domain({ id: UNTIL_APPLY, fqdn: 'other.example.com' }, 'other'),
    ];
    const pending = link({ domain_id: UNTIL_APPLY });
    const linking = (to) => ({ references: { [addressOf(pending)]: { domain_id: [`${addressOf(to)}.id`] } } });
    expect(await hazardsOf(before, [...dropped, made])).toEqual(REMOVED);
    expect(await hazardsOf(before, [...dropped, made, other, pending], linking(other))).toEqual(REMOVED);
    expect(await hazardsOf(before, [...dropped, made, other, pending], linking(made))).toEqual([]);
  });
});

describe('contents', () => {
  const acl = (...entry) => [resource('fastly_service_acl_entries', { id: 'shop/a', service_id: 'shop', entry })];
  const [office, vpn] = ['192.0.2.0', '198.51.100.0'].map((ip) => ({ ip, subnet: '24', negated: false }));
  const snippet = (more) => [
    resource('fastly_service_dynamic_snippet_content', { id: 'shop/s', content: '# VCL', ...more }),
  ];

  test.each([
    ['an emptied ACL', acl(office), acl(), ['high fastly/contents-lost']],
    ['one range for another', acl(office), acl(vpn), []],
    [
      'a range of everything',
      acl(office),
      acl(office, { ...vpn, ip: '0.0.0.0', subnet: '0' }),
      ['high fastly/acl-changed'],
    ],
    ['a reversed range', acl(office), acl({ ...office, negated: true }), ['medium fastly/acl-changed']],
    ['managed content destroyed', snippet({ manage_snippets: true }), [], ['high fastly/contents-lost']],
    ['seeded content destroyed', snippet({ manage_snippets: false }), [], []],
    ['content emptied', snippet(), snippet({ content: '' }), ['medium fastly/contents-lost']],
    ['content edited', snippet(), snippet({ content: '# other' }), []],
  ])('%s', async (_, before, after, expected) => expect(await hazardsOf(before, after)).toEqual(expected));
});

describe('certificates and WAF workspaces', () => {
  const certificate = (domains, name) => resource('fastly_tls_subscription', { id: name ?? 'c', domains }, name);
  const [own, wild] = [certificate([FQDN]), certificate(['*.example.com'], 'wild')];

  test('a domain keeps a certificate that is issued already', async () => {
    const service = await shop();
    const LOST = ['critical fastly/certificate-removed'];
    expect(await hazardsOf([...service, own], service)).toEqual(LOST);
    expect(await hazardsOf([...service, wild], service)).toEqual(LOST);
    expect(await hazardsOf([...service, own], [...service, wild])).toEqual(LOST);
    expect(await hazardsOf([...service, own], [...service, certificate(['other.example.com'])])).toEqual(LOST);
    expect(await hazardsOf([...service, own, wild], [...service, wild])).toEqual([]);
    expect(await hazardsOf([own], [certificate(UNTIL_APPLY)])).toEqual([]);
    expect(await hazardsOf([own], [])).toEqual(['high fastly/certificate-removed']);
  });

  test.each([
    ['ngwafWorkspace:NgwafWorkspace', { mode: 'block' }, { mode: 'log' }, ['high fastly/waf-disabled']],
    ['ngwafWorkspace:NgwafWorkspace', { mode: 'log' }, { mode: 'block' }, []],
    [
      'tlsMutualAuthentication:TlsMutualAuthentication',
      { enforced: true },
      { enforced: false },
      ['high fastly/tls-weakened'],
    ],
    ['tlsActivation:TlsActivation', { domain: FQDN }, undefined, ['high fastly/certificate-removed']],
  ])('%s from %o to %o', async (token, old, inputs, expected) => {
    const result = await review(
      previewOf({ op: inputs ? 'update' : 'delete', type: `fastly:index/${token}`, id: '1', old, inputs }),
    );
    expect([briefly(result), blockersOf(result).length]).toEqual([expected, 0]);
  });
});

test.skipIf(!CORPUS).each([
  ['tls-destroyed', 'critical fastly/certificate-removed'],
  ['waf-workspace-off', 'high fastly/waf-disabled'],
  ['product-block-removed', 'high fastly/waf-disabled'],
  ['kv-store-replaced', 'high fastly/contents-lost'],
])("the real provider's plan %s is stopped", async (name, hazard) => {
  expect(briefly(await review(corpusJson(`fastly/real-provider/estate/plans/${name}.plan.json`)))[0]).toBe(hazard);
});

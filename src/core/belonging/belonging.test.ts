import { expect, test } from 'vitest';
import { reportOn, unknownService } from '../diff/new-report.ts';
import type { ServiceReport } from '../diff/report.ts';
import { Belonging } from './belonging.ts';
import type { Tie } from './ties.ts';

function service(id: string, hostnames: string[] = [], more: Partial<ServiceReport> = {}): ServiceReport {
  return { ...unknownService({ provider: 'acme', id, name: id, kind: 'Service', hostnames }, [], ''), ...more };
}

/** Given its resources by key, each with its tie. */
function shared(id: string, tied: Record<string, Omit<Tie, 'resource'>>): ServiceReport {
  const identity = { kind: 'thing', address: 'a', type: 't', stateName: 's' };
  return service(id, [], {
    isShared: true,
    resources: Object.keys(tied).map((key) => reportOn({ ...identity, key, id: key }, {})),
    ties: Object.entries(tied).map(([resource, tie]) => ({ resource, ...tie })),
  });
}

const names = (belonging: Belonging, unit: ServiceReport) => belonging.affectedBy(unit).map(({ name }) => name);
const parts = (belonging: Belonging, of: ServiceReport) =>
  belonging.sharesOf(of).map(({ part }) => part().resources.map(({ key }) => key));
const record = (name: string) => ({ serves: { dnsNames: [name] } });

test('a service has its own records and their zone, on any CDN, and mail keeps the zone its row', () => {
  const [shop, api] = [
    service('shop', ['Shop.example.com']),
    service('api', ['api.example.com'], { provider: 'other' }),
  ];
  const records = { zone: {}, shop: record('shop.example.com.'), api: record('api.example.com') };
  const zone = shared('zone', { ...records, mail: { serves: {} } });
  const belonging = new Belonging([shop, api, zone]);
  expect([parts(belonging, shop), parts(belonging, api)]).toEqual([[['zone', 'shop']], [['zone', 'api']]]);
  expect(belonging.affectedBy(zone, ['api'])).toEqual([api]);
  expect(belonging.isShownElsewhere(zone)).toBe(false);

  const withoutMail = new Belonging([shop, api, shared('zone', records)]);
  expect(withoutMail.isShownElsewhere(zone)).toBe(true);
  expect(withoutMail.isShownElsewhere(zone, (one) => one === shop)).toBe(false);
});

test('a wildcard record answers only for names without a record', () => {
  const [shop, api] = [service('shop', ['shop.example.com']), service('api', ['api.example.com'])];
  const belonging = new Belonging([
    shop,
    api,
    shared('zone', { all: record('*.example.com'), api: record('api.example.com') }),
  ]);
  expect([parts(belonging, shop), parts(belonging, api)]).toEqual([[['all']], [['api']]]);
});

test('a hostname ties to its own CDN, a wildcard covers one label, and the nearest service has a name', () => {
  const services = [
    service('www', ['www.example.com']),
    service('deep', ['a.b.example.com']),
    service('rest', ['*.example.com']),
    service('twin', ['www.example.com'], { provider: 'other' }),
  ];
  const reached = (hostname: string) => {
    const certificate = shared('certificate', { certificate: { serves: { hostnames: [hostname] }, isOwner: true } });
    return names(new Belonging([...services, certificate]), certificate);
  };
  expect(reached('*.example.com')).toEqual(['rest', 'www']);
  expect(reached('www.example.com')).toEqual(['www']);
  expect(reached('blog.example.com')).toEqual(['rest']);
  expect(reached('example.org')).toEqual([]);
});

test('belonging passes along a chain, in any order, and a circle ends', () => {
  const shop = service('shop', [], { ties: [{ resource: 'shop', reliesOn: ['waf', 'unmanaged'] }] });
  const waf = shared('waf', { waf: {}, rule: { reliesOn: ['list'] } });
  const list = shared('list', { list: { reliesOn: ['waf', 'feed'] } });
  const [feed, idle] = [shared('feed', { feed: {} }), shared('idle', { idle: { reliesOn: ['feed'] } })];
  const belonging = new Belonging([feed, list, idle, waf, shop]);
  expect([waf, list, feed, idle].map((unit) => names(belonging, unit))).toEqual([['shop'], ['shop'], ['shop'], []]);
  expect(belonging.isShownElsewhere(idle)).toBe(false);
});

test('10,000 services share one view of their WAF, and each has a small part of their zone', () => {
  const ids = Array.from({ length: 10_000 }, (_, index) => `site${index}`);
  const services = ids.map((id) => service(id, [`${id}.test`], { ties: [{ resource: id, reliesOn: ['waf'] }] }));
  const waf = shared('waf', Object.fromEntries(ids.map((id) => [`rule ${id}`, { reliesOn: ['waf'] }])));
  const zone = shared('zone', Object.fromEntries(ids.map((id) => [id, record(`${id}.test`)])));
  const belonging = new Belonging([...services, waf, zone]);
  const shares = services.map((one) => belonging.sharesOf(one));
  expect(new Set(shares.map(([first]) => first)).size).toBe(1);
  expect(shares.flatMap(([, second]) => second?.part().resources)).toHaveLength(ids.length);
});

test('what applies to a shared resource, or to all of a kind, belongs to their services', () => {
  const services = ['a', 'b'].map((id) => service(id, [], { ties: [{ resource: id, reliesOn: [`waf ${id}`] }] }));
  const wafs = ['waf a', 'waf b'].map((id) => shared(id, { [id]: {} }));
  const reached = (kind: string, id: string) => {
    const rule = shared('rule', { rule: { appliesTo: { kind, ids: [id] } } });
    return names(new Belonging([rule, ...wafs, ...services]), rule);
  };
  expect([reached('thing', 'waf b'), reached('thing', '*'), reached('other', '*')]).toEqual([['b'], ['a', 'b'], []]);
});

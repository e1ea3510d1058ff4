import { expect, test } from 'vitest';
import { FleetQuery } from '../../api/fleet.ts';
import { chosenIn, toggled } from '../../api/fleet-filter.ts';
import type { FleetRow } from '../../api/views.ts';
import { pageOf } from './fleet-page.ts';

function row(name: string, facts = {}): FleetRow {
  return {
    ...{ provider: 'fastly', id: `id-${name}`, name, kind: 'service', versions: {}, checkedAt: 0, observations: [] },
    ...{ hostnames: [`${name}.example.com`], addresses: [`module.edge.${name}`], stateNames: ['prod'], severities: [] },
    ...{ problemCount: 0, notComparedCount: 0, ignoredCount: 0, heldCount: 0, isHeld: false },
    verdicts: { health: 'in-sync', serving: 'yes', matchesState: 'yes' },
    ...facts,
  };
}

const FLEET = [
  row('shop', {
    ...{ verdicts: { health: 'down', serving: 'no', matchesState: 'no' }, severities: ['critical', 'low'] },
    ...{ offer: { label: 'Activate v2' }, problemCount: 2, change: { cause: { at: 1, by: 'dana', note: 'INC-412' } } },
  }),
  row('api', {
    ...{ verdicts: { health: 'drifted', serving: 'yes', matchesState: 'no' }, severities: ['high'] },
    ...{ liveName: 'Gateway', heldCount: 1, change: { firstSeenAt: 2 } },
  }),
  row('video', { provider: 'akamai', labels: ['live', 'eu'], hostnames: ['*.video.test', 'xn--bcher-kva.test'] }),
  row('book', { provider: 'azure', id: '/subscriptions/1/book', stateNames: ['env.eu/test'], labels: ['eu'] }),
];

const ask = (query, services = FLEET) =>
  pageOf({ now: 0, services }, FleetQuery.parse(query), new Map([['azure', 'Front Door']]));
const names = (query, services = FLEET) => ask(query, services).services.map(({ name }) => name);

test.each([
  [{ q: 'ID-API' }, ['api']],
  [{ q: 'edge.video' }, ['video']],
  [{ q: ' front  door ' }, ['book']],
  [{ q: 'gateway' }, ['api']],
  [{ q: 'dana inc-412' }, ['shop']],
  [{ q: '/subscriptions/1/book' }, ['book']],
  [{ q: 'env.eu/test' }, ['book']],
  [{ q: 'eu.video.test/live.m3u8' }, ['video']],
  [{ q: 'https://bücher.test/' }, ['video']],
  [{ q: '.*' }, []],
  [{ health: 'down' }, ['shop']],
  [{ health: 'down,drifted,nonsense' }, ['shop', 'api']],
  [{ health: 'nonsense' }, ['shop', 'api', 'video', 'book']],
  [{ verdict: 'differs' }, ['shop', 'api']],
  [{ severity: 'low' }, ['shop']],
  [{ cdn: 'akamai,azure', label: 'eu', state: 'prod' }, ['video']],
  [{ label: 'gone' }, []],
  [{ key: 'fastly:id-api' }, ['api']],
  [{ named: '*o*' }, ['shop', 'video', 'book']],
  [{ has: 'problem' }, ['shop', 'api']],
  [{ has: 'repair', q: 'repair activate' }, ['shop']],
  [{ q: 'activate' }, []],
  [{ sort: 'name' }, ['api', 'book', 'shop', 'video']],
  [{ sort: 'recent' }, ['api', 'shop', 'video', 'book']],
  [{ sort: 'name', offset: 1, limit: 2 }, ['book', 'shop']],
])('%j finds %j', (query, found) => {
  expect(names(query)).toEqual(found);
});

test.each([
  'shop.example.com/cart',
  'shop.example.com:443',
  'shop.example.com.',
  'shop.example.com?id=1',
  'HTTPS://ana:pw@Shop.Example.com.:443/cart?next=api.example.com#top',
  '<https://shop.example.com/cart>',
])('%s stands for its hostname', (q) => {
  expect(names({ q })).toEqual(['shop']);
});

test('a value is counted on every page, under every filter but its own facet', () => {
  const { counts, found, services } = ask({ cdn: 'akamai', label: 'eu', limit: 0 });
  const byValue = (facet) => Object.fromEntries(facet.map(({ value, count }) => [value, count]));
  expect([found, services]).toEqual([1, []]);
  expect(byValue(counts.cdn)).toEqual({ fastly: 0, akamai: 1, azure: 1 });
  expect(byValue(counts.state)).toEqual({ prod: 1, 'env.eu/test': 0 });
});

test('the nearest name or hostname can come first, and the others stay worst first', () => {
  const fleet = [row('images', { addresses: ['module.shop.img'] }), row('old-shop'), row('shop-eu'), row('shop')];
  expect(names({ q: ' SHOP ', sort: 'match' }, fleet)).toEqual(['shop', 'shop-eu', 'old-shop', 'images']);
  expect(names({ q: 'shop.example.com/cart', sort: 'match' }, fleet)).toEqual(['shop', 'old-shop']);
});

test('a value with a comma or a percent sign survives the URL', () => {
  const filter = toggled({ state: 'prod' }, 'state', 'a,b%2C');
  expect(chosenIn(filter, 'state')).toEqual(['prod', 'a,b%2C']);
  expect(toggled(filter, 'state', 'a,b%2C')).toEqual({ state: 'prod' });
});

import { expect, test } from 'vitest';
import { wordsOf } from '../../lib/search-words.ts';
import { findRepairs, findServices, indexServices } from './search.ts';

const row = (name, more = {}) => ({ name, id: `id-${name.length}`, hostnames: [], addresses: [], ...more });

const index = indexServices([
  row('old-shop', { offer: { label: 'Activate v2' } }),
  row('shop-eu', { hostnames: ['eu.shop.example.com'] }),
  row('Shop', { id: 'SU1Z0', hostnames: ['shop.example.com'] }),
  row('images', { addresses: ['module.shop.fastly_service_vcl.img["a"]'], offer: { label: 'Restore' } }),
]);
const names = (find, query) => find(index, wordsOf(query)).map(({ name }) => name);

test.each([
  ['', ['old-shop', 'shop-eu', 'Shop', 'images']],
  [' SHOP ', ['Shop', 'shop-eu', 'old-shop', 'images']],
  ['su1z', ['Shop']],
  ['https://shop.example.com:443/cart?id=1', ['Shop', 'shop-eu']],
  ['img["a"]', ['images']],
  ['eu shop', ['shop-eu']],
  ['.*', []],
])('"%s" finds %j', (query, found) => {
  expect(names(findServices, query)).toEqual(found);
});

test('a repair is found by its service, by its button, or by the word', () => {
  expect(names(findRepairs, 'repair')).toEqual(['old-shop', 'images']);
  expect(names(findRepairs, 'activate shop')).toEqual(['old-shop']);
  expect(names(findRepairs, 'shop-eu')).toEqual([]);
});

test('an exact name comes first among 10,000 that contain it', () => {
  const many = indexServices([...Array.from({ length: 10_000 }, (_, n) => row(`api-${n}`)), row('api')]);
  const [first, second] = findServices(many, ['api']);
  expect([first.name, second.name]).toEqual(['api', 'api-0']);
});

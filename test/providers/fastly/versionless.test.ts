import { expect, test } from 'vitest';
import {
  aclEntriesResource,
  configStoreEntriesResource,
  dictionaryItemsResource,
  domainResource,
  serviceResource,
  snippetContentResource,
  stateResource,
} from '../../../mocks/fastly/terraform.ts';
import { createWorld, SHOP } from '../../support/world.ts';

async function withContents(options = {}) {
  const world = await createWorld();
  const { account } = world;
  world.writeState(
    serviceResource(account, 'shop'),
    dictionaryItemsResource(account, 'shop', 'flags', options),
    aclEntriesResource(account, 'shop', 'office', options),
    snippetContentResource(account, 'shop', 'blocklist', options),
  );
  return world;
}

function editContents({ account }) {
  account.putItems('shop', 'flags', { beta: 'ON', ['__proto__']: '1' });
  account.putAclEntries('shop', 'office', [{ ip: '0.0.0.0', subnet: 0 }]);
  account.setSnippetContent('shop', 'blocklist', '# changed');
}

test.each([{}, { legacy: true }])('managed items, entries and content are compared (%o)', async (options) => {
  const world = await withContents(options);
  expect((await world.scan()).verdicts.health).toBe('in-sync');
  editContents(world);
  expect((await world.scan()).paths.toSorted()).toEqual([
    'added entry > 0.0.0.0/0',
    'added items > __proto__',
    'changed content',
    'changed items > beta',
  ]);
});

test('with manage_* false they are listed, and neither read nor drift', async () => {
  const world = await withContents({ manage: false });
  editContents(world);
  const { paths, notCompared } = await world.scan();
  expect(paths).toEqual([]);
  expect(notCompared.toSorted()).toEqual(['content', 'entry', 'items']);
  expect(world.fastly.requests.all().filter(({ path }) => /items|entries|snippet/.test(path))).toEqual([]);
});

test('an ACL entry that is removed and added again is the same entry', async () => {
  const world = await withContents();
  world.account.removeAclEntry('shop', 'office', { ip: '198.51.100.0', subnet: 24 });
  expect((await world.scan()).paths).toEqual(['removed entry > 198.51.100.0/24']);
  world.account.putAclEntries('shop', 'office', [{ ip: '198.51.100.0', subnet: 24 }]);
  expect((await world.scan()).paths).toEqual([]);
});

test('every page of a dictionary is read, and a failed page is unknown rather than missing items', async () => {
  const items = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`key-${n}`, `${n}`]));
  const world = await createWorld({ service: { ...SHOP, dictionary: [{ name: 'flags', items }] } });
  world.writeState(serviceResource(world.account, 'shop'), dictionaryItemsResource(world.account, 'shop', 'flags'));
  expect((await world.scan()).statuses).toEqual(['in-sync', 'in-sync']);

  for (const status of [500, 404]) {
    const mend = world.fastly.faults.on({ path: /items\?page=3/ }).respond(status);
    expect(await world.scan()).toMatchObject({
      statuses: ['in-sync', 'unknown'],
      episodes: [],
      verdicts: { health: 'unknown' },
    });
    mend();
  }
});

test("a write-only dictionary's items are not compared", async () => {
  const world = await createWorld({
    service: { ...SHOP, dictionary: [{ name: 'keys', write_only: true, items: { a: 'b' } }] },
  });
  world.writeState(serviceResource(world.account, 'shop'), dictionaryItemsResource(world.account, 'shop', 'keys'));
  expect((await world.scan()).statuses).toEqual(['in-sync', 'not-compared']);
});

test('items are compared when no state holds their service', async () => {
  const world = await createWorld();
  world.writeState(dictionaryItemsResource(world.account, 'shop', 'flags'));
  world.account.putItems('shop', 'flags', { beta: null });
  expect(await world.scan()).toMatchObject({
    paths: ['removed items > beta'],
    report: { name: 'shop', serving: 'yes' },
  });
});

test('a config store is a unit of its own', async () => {
  const world = await createWorld();
  const store = world.account.createConfigStore({ mode: 'a' });
  world.writeState(configStoreEntriesResource(world.account, store));
  world.account.putStoreItems(store, { mode: 'b' });
  expect(await world.scan(store)).toMatchObject({
    paths: ['changed entries > mode'],
    report: { kind: 'Config store', serving: 'not-applicable' },
  });
  world.account.deleteConfigStore(store);
  expect((await world.scan(store)).statuses).toEqual(['missing']);
});

test.each([
  ['api_config', []],
  ['entries', [[{ type: 'get_attr', value: 'name' }]]],
])('a config store has the name that its state gives it, unless that is sensitive: %s', async (name, marks) => {
  const world = await createWorld();
  const id = world.account.createConfigStore({ mode: 'a' });
  const entries = { ...configStoreEntriesResource(world.account, id), name: 'entries' };
  const instances = [{ attributes: { id, name: 'api_config' }, sensitive_attributes: marks }];
  world.writeState(entries, { ...entries, type: 'fastly_configstore', instances });
  expect((await world.scan(id)).report.name).toBe(name);
});

test('a versionless domain that moves is one difference, on the link that owns it', async () => {
  const world = await createWorld();
  const { account } = world;
  for (let n = 0; n < 120; n++) account.createDomain(`${n}.example.com`);
  const id = account.createDomain('www.example.com', { service_id: 'shop' });
  const link = stateResource('fastly_domain_service_link', { id, domain_id: id, service_id: 'shop' }, { name: 'www' });
  world.writeState(serviceResource(account, 'shop'), domainResource(account, id), link);
  expect(await world.scan()).toMatchObject({
    paths: [],
    report: { hostnames: ['shop.example.com', 'www.example.com'] },
  });

  account.updateDomain(id, {
    service_id: account.createService({ ...SHOP, id: 'other', name: 'other', domain: [{ name: 'other.example.com' }] }),
  });
  expect(await world.scan()).toMatchObject({
    paths: ['changed service_id'],
    statuses: ['in-sync', 'in-sync', 'drifted'],
  });
  account.deleteDomain(id);
  expect((await world.scan()).statuses).toEqual(['in-sync', 'missing', 'missing']);
});

test('a config store whose entries are unmanaged is in sync only if it can be read', async () => {
  const world = await createWorld();
  const store = world.account.createConfigStore({ mode: 'a' });
  world.writeState(configStoreEntriesResource(world.account, store, { manage: false }));
  world.account.putStoreItems(store, { mode: 'b' });
  expect((await world.scan(store)).statuses).toEqual(['in-sync']);
  world.useToken('wrong');
  expect((await world.scan(store)).statuses).toEqual(['unknown']);
});

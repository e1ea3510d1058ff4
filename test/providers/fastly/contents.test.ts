// Items, entries and snippet content that no state manages: never drift, and on the timeline.
import { expect, test } from 'vitest';
import { storeResource } from '../../../mocks/fastly/stores/terraform.ts';
import { dictionaryItemsResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { HOUR, MINUTE } from '../../../src/core/time/clock.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { fastly } from '../../contract/cdns/fastly.ts';
import { createWatchedWorld } from '../../contract/watching.ts';
import { createWorld, SHOP } from '../../support/world.ts';
import { COMPUTE } from './versionless.ts';

const CONTENT_CALLS = /\/(info|items|entries|snippet\/)/;

async function contentsWorld({ arrange = (_world) => {}, policy = {}, ...options } = {}) {
  const world = await createWorld({ policy: { ...NO_POLICY, ...policy }, ...options });
  Object.assign(world, {
    /** Answers with the calls that it took. */
    async round(afterMs = MINUTE) {
      await world.scanOnTimer(afterMs);
      world.fastly.requests.clear();
      await world.engine.contents.catchUp();
      return world.fastly.requests.all().map(({ path }) => path.replace(/\?.*/, '').match(CONTENT_CALLS)[1]);
    },
    events: async (id = 'shop') => (await world.store.events.since(`fastly:${id}`)).filter(isOfContents),
    feed: async () =>
      (await world.engine.feed.page({ hours: 48, limit: 100, kind: 'contents' })).entries.map(
        ({ changes }) => changes[0].summary,
      ),
  });
  arrange(world);
  await world.round();
  world.clock.advance(5000);
  return world;
}

const isOfContents = ({ kind }) => kind === 'contents';
const seeded = ({ account, writeState }) =>
  writeState(serviceResource(account, 'shop'), dictionaryItemsResource(account, 'shop', 'flags', { manage: false }));
const many = (count, value = 'x') => Object.fromEntries(Array.from({ length: count }, (_, n) => [`key${n}`, value]));

test.each([
  ['no resource', undefined],
  ['a resource that does not manage it', seeded],
])('an item with %s goes on the timeline and the feed, at the time of its edit', async (_, arrange) => {
  const world = await contentsWorld({ arrange });
  const editedAt = world.clock.now();
  world.account.putItems('shop', 'flags', { beta: 'off' });
  await world.round();

  const view = await world.view();
  expect(view.verdicts.health).toBe('in-sync');
  expect(view.episodes).toEqual([]);
  expect(view.observations.map(({ health }) => health)).not.toContain('unknown');
  expect(view.events.filter(isOfContents)).toMatchObject([{ at: editedAt, summary: 'Dictionary “flags” was changed' }]);
  expect(await world.feed()).toEqual(['Item “beta” of dictionary “flags” changed from “on” to “off”']);
});

test('so do entries and snippet content', async () => {
  const world = await contentsWorld();
  world.account.putAclEntries('shop', 'office', [{ ip: '192.0.2.7' }]);
  world.account.setSnippetContent('shop', 'blocklist', 'error 403;');
  await world.round();
  expect(await world.feed()).toEqual([
    'Entry “192.0.2.7” of ACL “office” was added',
    'Content of dynamic snippet “blocklist” changed from “# empty” to “error 403;”',
  ]);
});

test('so do the entries of a config store and a Compute ACL, also on the timeline of a service that links one', async () => {
  const ids = {};
  const arrange = ({ account, writeState }) => {
    for (const kind of ['config', 'acl']) ids[kind] = account.stores.create(kind, `edge ${kind}`);
    account.change('shop', { resource: [{ name: 'settings', resource_id: ids.config }] });
    writeState(
      serviceResource(account, 'shop'),
      Object.entries(ids).map(([kind, id]) => storeResource(account, kind, id)),
    );
  };
  const world = await contentsWorld({ arrange, service: COMPUTE });
  world.account.putStoreItems(ids.config, { maintenance: 'on' });
  world.account.stores.putAclEntries(ids.acl, { '192.0.2.0/24': 'BLOCK' });
  await world.round();
  expect((await world.feed()).sort()).toEqual([
    'Entry “192.0.2.0/24” of Compute ACL “edge acl” was added',
    'Entry “maintenance” of config store “edge config” was added',
  ]);
  expect((await world.view()).events.filter(isOfContents)).toMatchObject([
    { summary: 'Config store “edge config” was found changed' },
  ]);
});

test('what state manages is drift, and is not told twice', async () => {
  const arrange = ({ account, writeState }) =>
    writeState(serviceResource(account, 'shop'), dictionaryItemsResource(account, 'shop', 'flags'));
  const world = await contentsWorld({ arrange });
  world.account.putItems('shop', 'flags', { beta: 'off' });
  expect(await world.round()).toEqual(['entries', 'snippet/']);
  expect(await world.events()).toEqual([]);
});

test('a quiet round takes one call for each, and a dictionary is read only when its digest moves', async () => {
  const world = await contentsWorld({ arrange: ({ account }) => account.putItems('shop', 'flags', many(250)) });
  await world.round(3 * MINUTE);
  expect((await world.round()).sort()).toEqual(['entries', 'info', 'snippet/']);
  expect(await world.round(15_000)).toEqual([]);
  expect(await world.events()).toEqual([]);
});

test('a large account is read in turns, within 120 calls a minute', async () => {
  const world = await fastly.createWorld();
  const { resources } = world.addServices(70);
  world.writeState(resources.filter(({ type }) => type === 'fastly_service_vcl'));
  await world.engine.scanner.refresh();
  const read = new Set();
  for (let round = 0; round < 3; round++) {
    world.clock.advance(MINUTE);
    world.fastly.requests.clear();
    await world.engine.contents.catchUp();
    expect(world.fastly.requests.all().length).toBeLessThanOrEqual(121);
    for (const { path } of world.fastly.requests.all()) read.add(path);
  }
  expect(read.size).toBe(70 * 4);
});

test('a change while Driftline was stopped is found, and none is told twice', async () => {
  const world = await contentsWorld();
  world.account.putItems('shop', 'flags', { maintenance: 'on' });
  for (const _ of [1, 2]) {
    world.restart();
    await world.round(2 * HOUR);
  }
  expect(await world.feed()).toEqual(['Item “maintenance” of dictionary “flags” was added']);
});

async function everythingStored({ store }) {
  const rows = ['events', 'archive', 'bookmarks'].map((table) =>
    store.events.db.selectFrom(table).selectAll().execute(),
  );
  return JSON.stringify(await Promise.all(rows));
}

test('secrets are masked by the rule and by the configuration, also what it covers only later', async () => {
  const world = await contentsWorld({ policy: { secrets: [{ path: ['items', 'partner'] }] } });
  world.account.putItems('shop', 'flags', { api_token: 'SECRET-1', partner: 'SECRET-2', later: 'LATER' });
  await world.round();
  expect((await world.events())[0].changes[0].differences).toHaveLength(3);
  expect(await everythingStored(world)).not.toContain('SECRET');
  expect(await everythingStored(world)).toContain('LATER');

  const items = dictionaryItemsResource(world.account, 'shop', 'flags', { manage: false });
  items.instances[0].sensitive_attributes = [[{ type: 'get_attr', value: 'items' }]];
  world.writeState(serviceResource(world.account, 'shop'), items);
  await world.round();
  expect(await everythingStored(world)).not.toContain('LATER');
  expect(await world.events()).toHaveLength(1);
});

test('of a write-only dictionary, and of a huge one, it tells only that they changed', async () => {
  const dictionary = [
    { name: 'keys', write_only: true },
    { name: 'redirects', items: many(1500) },
  ];
  const world = await contentsWorld({ service: { ...SHOP, dictionary } });
  for (const { name } of dictionary) world.account.putItems('shop', name, { key0: 'edited' });
  expect(await world.round()).not.toContain('items');
  expect((await world.feed()).sort()).toEqual(['Dictionary “keys” was changed', 'Dictionary “redirects” was changed']);
  expect((await everythingStored(world)).length).toBeLessThan(20_000);
});

test('of many edits it keeps a few, and says how many there were', async () => {
  const world = await contentsWorld();
  world.account.putItems('shop', 'flags', { ...many(300), beta: 'off' });
  await world.round();
  const [{ summary, changes }] = await world.events();
  expect(summary).toBe('Dictionary “flags” was changed: 301 edits, 20 kept');
  expect(changes[0].differences[0].path).toEqual(['items', 'beta']);
  expect(await world.feed()).toEqual([summary]);
});

test('what changes all day has few events, which miss no lasting change', { tags: 'long' }, async () => {
  const world = await contentsWorld();
  for (let tick = 0; tick < 24 * 12; tick++) {
    world.account.putItems('shop', 'flags', { counter: String(tick), ...(tick === 100 && { maintenance: 'on' }) });
    world.clock.advance(5 * MINUTE);
    await world.engine.contents.catchUp();
  }
  const events = await world.events();
  expect(events.length).toBeLessThan(30);
  expect(JSON.stringify(events)).toContain('maintenance');
});

test('an ignored item is left out', async () => {
  const world = await contentsWorld({ policy: { ignores: [{ path: ['items', 'session_*'], reason: 'The app' }] } });
  world.account.putItems('shop', 'flags', { session_1: 'a' });
  await world.round();
  expect(await world.events()).toEqual([]);
});

test('one empty answer is no change', async () => {
  const world = await contentsWorld();
  world.fastly.faults.on({ path: /\/entries/, times: 1 }).respond(200, { body: [] });
  await world.round();
  expect(await world.events()).toEqual([]);
});

test('what cannot be read is a note on the timeline and the feed, until it can, and spoils no verdict', async () => {
  const world = await contentsWorld();
  const mend = world.fastly.faults.on({ path: /\/entries/ }).respond(403);
  world.account.putAclEntries('shop', 'office', [{ ip: '192.0.2.7' }]);
  const notes = async () =>
    JSON.stringify([await world.view(), (await world.engine.feed.page({ hours: 1, limit: 1 })).gaps]).match(
      /Changes to ACL “office” are not being recorded/g,
    );
  await world.round();
  expect(await notes()).toHaveLength(2);
  expect((await world.view()).verdicts.health).toBe('in-sync');
  mend();
  await world.round();
  expect(await notes()).toBeNull();
  expect(await world.events()).toHaveLength(1);
});

test('switched off, it takes no call', async () => {
  const world = await contentsWorld({ policy: { recordsContents: false } });
  world.account.putItems('shop', 'flags', { beta: 'off' });
  expect(await world.round()).toEqual([]);
  expect(await world.events()).toEqual([]);
});

test('a running Driftline records it by itself, and notifies nobody', async () => {
  const world = await createWatchedWorld(fastly.createWorld);
  world.start();
  await world.pass(MINUTE);
  world.messages();
  world.account.putItems('shop', 'flags', { maintenance: 'on' });
  await world.pass(12 * MINUTE);
  expect((await world.view()).events.filter(isOfContents)).toHaveLength(1);
  expect([...world.messages(), ...world.pages()]).toEqual([]);
});

test('importing a service offers what it holds, without what cannot be read or is the WAF’s', async () => {
  const world = await createWorld();
  const { account } = world;
  const dictionary = [{ name: 'flags' }, { name: 'keys', write_only: true }, { name: 'Edge_Security' }];
  account.createService({ ...SHOP, id: 'stray', name: 'stray', domain: [{ name: 'stray.test' }], dictionary });
  await world.scan();
  const [{ terraform, note }] = (await world.engine.views.imports()).imports;
  const idOf = (kind, name) => `stray/${account.objectId('stray', kind, name)}`;
  expect([...terraform.matchAll(/to = (.*)\n {2}id = "(.*)"/g)].map(([, to, id]) => [to, id])).toEqual([
    ['fastly_service_vcl.stray', 'stray'],
    ['fastly_service_dictionary_items.stray_flags', idOf('dictionary', 'flags')],
    ['fastly_service_acl_entries.stray_office', idOf('acl', 'office')],
    ['fastly_service_dynamic_snippet_content.stray_blocklist', idOf('snippet', 'blocklist')],
  ]);
  expect(note).toBeUndefined();
  world.fastly.requests.clear();
  await world.engine.views.imports();
  expect(world.fastly.requests.all()).toEqual([]);
});

test('a service that cannot be read is still offered, and says what it lacks', async () => {
  const world = await createWorld();
  world.account.createService({ ...SHOP, id: 'stray', name: 'stray', domain: [{ name: 'stray.test' }] });
  await world.scan();
  world.fastly.faults.on({ path: /stray/ }).respond(403);
  expect((await world.engine.views.imports()).imports).toMatchObject([
    { terraform: expect.stringContaining('fastly_service_vcl.stray'), note: expect.stringMatching(/left out.*403/) },
  ]);
});

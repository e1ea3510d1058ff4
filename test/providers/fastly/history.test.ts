import { describe, expect, test } from 'vitest';
import { FASTLY_ADMIN } from '../../../mocks/fastly/identity.ts';
import { dictionaryItemsResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { describeDifference } from '../../../src/core/diff/difference.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { fastly as provider } from '../../../src/providers/fastly/index.ts';
import { EAST } from '../../support/world.ts';
import { createFastlyWorld } from './account.ts';

const records = (own, since = 0) => own.connection.records(own.services[0], since, 'backfill');
const told = async (own, since) => (await records(own, since)).events.map(({ summary, by }) => `${summary}: ${by}`);
const ids = async (own) => (await records(own)).events.map(({ id }) => id);
const stamp = async (own) => (await own.look()).historyStamp;
const forbidEvents = ({ fastly }) => fastly.faults.on({ path: /^\/events/ }).respond(403);
const FIRST = 'Activated v1: Account Owner';

function commentOn({ fastly }, version) {
  const body = new URLSearchParams({ comment: 'later' });
  const url = `https://fastly.invalid/service/shop/version/${version}`;
  return fastly.fetch(new Request(url, { method: 'PUT', headers: { 'fastly-key': fastly.token }, body }));
}

describe('records', () => {
  test('what was undone within a second shows in order, with its authors, and moves the stamp', async () => {
    const own = await createFastlyWorld();
    const stamps = [await stamp(own)];
    own.account.as('Dana').change('shop', { http3: true });
    own.account.as('Eli').activate('shop', 1);
    stamps.push(await stamp(own));
    own.account.as(FASTLY_ADMIN).deactivate('shop');
    own.account.as('Dana').activate('shop', 1);
    stamps.push(await stamp(own));

    expect(new Set(stamps).size).toBe(3);
    expect(await told(own)).toEqual([
      FIRST,
      'Activated v2: Dana',
      'Rolled back to v1: Eli',
      'Deactivated v1: Fastly',
      'Activated v1: Dana',
    ]);
    expect(await records(own)).toMatchObject({ versions: ['v2', 'v1'], notes: [] });
    expect(await own.callsOf(() => records(own))).toEqual(['/service/shop', '/events', '/events', '/events']);
  });

  test('drafts and staging are no events, and a quiet scan is one call with the same stamp', async () => {
    const own = await createFastlyWorld();
    const before = await stamp(own);
    own.account.stage('shop', own.account.draft('shop', { http3: true }));
    expect(await told(own)).toEqual([FIRST]);
    expect(await own.look()).toMatchObject({ historyStamp: before, calls: ['/service'] });
  });

  test('a range starts with the last switch before it, which is told as it was', async () => {
    const own = await createFastlyWorld();
    own.account.change('shop');
    own.clock.advance(60_000);
    own.account.activate('shop', 1);
    own.account.rename('shop', 'store');
    own.clock.advance(60_000);
    const all = (await records(own)).events;
    expect((await records(own, own.clock.now())).events).toEqual(all.filter(({ kind }) => kind === 'rollback'));
  });

  test('an edit names its field only where the event does, and keeps no value', async () => {
    const own = await createFastlyWorld();
    own.account.as('Dana').setComment('shop', 'SECRET');
    own.account.rename('shop', 'shop');
    const { events } = await records(own);
    const resource = own.services[0].resources[0].key;
    expect(events[1]).toMatchObject({ kind: 'edit', resource, path: ['comment'], by: 'Dana' });
    expect(Object.keys(events[2])).toEqual(['id', 'at', 'kind', 'summary', 'by']);
    expect(JSON.stringify([events, ...own.kept.values()])).not.toContain('SECRET');
  });

  test('pages are read as far back as is asked, and no more than ten', async () => {
    const own = await createFastlyWorld();
    for (let count = 0; count < 1100; count++) {
      own.clock.advance(1000);
      own.account.activate('shop', 1);
    }
    const pages = async (since) =>
      (await own.callsOf(() => records(own, since))).filter((path) => path === '/events').length;
    expect(await pages(own.clock.now() - 150_000)).toBe(2 + 2);
    expect(await pages(0)).toBe(10 + 2);
    const { events, notes } = await records(own);
    expect([events.length, notes]).toEqual([1000, [expect.stringContaining('oldest are left out')]]);
  });

  test('a name that cannot be read is a user ID, until it can', async () => {
    const own = await createFastlyWorld();
    const allow = own.fastly.faults.on({ path: /^\/user/ }).respond(403);
    const by = `user ID ${own.account.events('shop')[0].userId}`;
    expect(await records(own)).toMatchObject({ events: [{ by }], notes: [expect.stringContaining('user ID')] });
    expect(await own.callsOf(() => records(own))).toHaveLength(4);
    allow();
    own.clock.advance(600_000);
    expect(await told(own)).toEqual([FIRST]);
  });

  test('a late event is waited for, and completes what the version list showed', async () => {
    const own = await createFastlyWorld();
    own.fastly.faults.lateEvents(20_000);
    own.account.as('Dana').change('shop');
    const first = await stamp(own);
    expect(await told(own)).toEqual([FIRST, 'Activated v2: undefined']);
    const early = await ids(own);
    expect(await stamp(own)).not.toBe(first);
    expect([await told(own), await ids(own)]).toEqual([[FIRST, 'Activated v2: Dana'], early]);
    expect(await stamp(own)).toBe(await stamp(own));
  });

  test('events that fail for a while repeat nothing, and are asked for again', async () => {
    const own = await createFastlyWorld();
    const before = await records(own);
    await commentOn(own, 1);
    const first = await stamp(own);
    own.fastly.faults.on({ path: /^\/events/ }).respond(503);
    expect((await records(own)).events).toEqual([{ ...before.events[0], note: 'later' }]);
    const second = await stamp(own);
    own.clock.advance(60_000);
    expect(new Set([first, second, await stamp(own)]).size).toBe(3);
  });
});

describe('without permission for events', () => {
  test('the version list tells what it proves, and the events later repeat none of it', async () => {
    const own = await createFastlyWorld();
    const allow = forbidEvents(own);
    const dana = own.account.as('Dana');
    const steps = [
      // The comment moves the version's time away from its event's.
      () => commentOn(own, 1),
      () => commentOn(own, 1),
      () => own.account.lock('shop', own.account.draft('shop')),
      () => dana.activate('shop', dana.change('shop') - 2),
      () => dana.deactivate('shop'),
      () => dana.activate('shop', 3),
    ];
    const seen = new Map();
    for (const step of steps) {
      own.clock.advance(60_000);
      await step();
      own.reconnect();
      const { events, notes } = await records(own);
      expect(notes).toEqual([expect.stringMatching(/authors are unknown.*HTTP 403/)]);
      for (const { id, summary, by } of events) seen.set(id, `${summary}: ${by}`);
    }
    expect([...seen.values()]).toEqual(
      ['Activated v1', 'Rolled back to v1', 'Deactivated v1', 'Activated v3'].map((summary) => `${summary}: undefined`),
    );
    expect(await stamp(own)).toBe(await stamp(own));

    allow();
    own.reconnect();
    const { events } = await records(own);
    expect(events.filter(({ id }) => !seen.has(id))).toMatchObject([{ summary: 'Activated v3' }]);
    expect(events.map(({ by }) => by)).toEqual(['Account Owner', 'Dana', 'Dana', 'Dana', 'Dana']);
  });
});

describe('versions', () => {
  const lines = (changes) => changes.flatMap(({ differences }) => differences.map(describeDifference));

  async function changed(policy = {}) {
    const own = await createFastlyWorld();
    await own.readState({ policy: { ...NO_POLICY, ...policy } });
    own.account.change('shop', {
      backend: [{ name: EAST, weight: 9, address: 'SECRET.example.com' }],
      'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }],
      'logging/sumologic': [{ name: 'sumo', url: 'https://example.com/SECRET-url' }],
    });
    own.account.rename('shop', 'store');
    return own;
  }

  test('two are compared in full and masked, and each is read once', async () => {
    const own = await changed({ secrets: [{ path: ['backend', '*', 'address'] }] });
    const between = () => own.connection.versions.between(own.services[0], 'v1', 'v2', 'backfill');
    expect(await own.callsOf(between)).toHaveLength(2 * 31);
    own.reconnect();
    expect(await own.callsOf(between)).toEqual([]);
    const changes = await between();
    expect(lines(changes).sort()).toEqual([
      `backend › ${EAST} › address: secret changed`,
      `backend › ${EAST} › weight: 99 → 9`,
      'logging_datadog › dd › token: secret changed',
      'logging_sumologic › sumo: added',
    ]);
    expect(JSON.stringify([changes, ...own.kept.values()])).not.toContain('SECRET');
  });

  test('one is compared with state as live is, apart from what has no version', async () => {
    const own = await changed({ ignores: [{ path: ['backend', '*', 'weight'], reason: 'A controller sets it.' }] });
    const against = (version) => own.connection.versions.against(own.services[0], version, 'backfill');
    const [{ differences }] = (await own.look()).resources;
    expect(differences).toHaveLength(4);
    expect((await against('v2'))[0].differences).toEqual(differences.filter(({ path }) => path[0] !== 'name'));
    expect(await against('v1')).toEqual([]);
    await expect(against('v9')).rejects.toThrow(/version 9/);
    await expect(against('latest')).rejects.toThrow(/such as v12/);
  });

  test('each resource has its table', async () => {
    const own = await createFastlyWorld();
    own.world.writeState(serviceResource(own.account, 'shop'), dictionaryItemsResource(own.account, 'shop', 'flags'));
    await own.readState();
    const tables = Object.fromEntries(own.services[0].resources.map((one) => [one.kind, provider.tableOf(one)]));
    expect(tables).toMatchObject({ 'vcl-service': { backend: {} }, 'dictionary-items': { items: { type: 'map' } } });
  });
});

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  dictionaryItemsResource,
  serviceResource,
  stateDocument,
  stateResource,
} from '../../mocks/fastly/terraform.ts';
import { standingOf } from '../../src/core/episode/episode.ts';
import { DAY, HOUR, MINUTE } from '../../src/core/time/clock.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { memorySource } from '../../src/sources/memory.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { holdNext } from '../support/installation.ts';
import { createWorld, EAST } from '../support/world.ts';

const setTtl = ({ account }, default_ttl) => account.change('shop', { settings: { default_ttl } });

async function drifted(options?) {
  const world = await createWorld(options);
  await world.scan();
  setTtl(world, 60);
  await world.scan();
  return world;
}

describe('an episode', () => {
  test('goes on across scans, restarts and further edits, and ends as reverted', async () => {
    const world = await drifted();
    const [{ id, openedAt }] = (await world.view()).episodes;
    world.restart();
    setTtl(world, 61);
    const { episodes, now } = await world.scan();
    expect(episodes).toMatchObject([{ id, openedAt, lastSeenAt: now, problem: { live: 61 } }]);

    world.account.activate('shop', 1);
    expect((await world.scan()).outcomes).toEqual(['reverted']);
  });

  test('survives its resource moving to another address and type', async () => {
    const world = await createWorld();
    const moved = serviceResource(world.account, 'shop', { legacy: true, module: 'module.edge', indexKey: 'eu' });
    setTtl(world, 60);
    const [{ id }] = (await world.scan()).episodes;
    world.writeState(moved);
    expect((await world.scan()).episodes).toMatchObject([{ id, address: 'module.edge.fastly_service_v1.shop["eu"]' }]);
  });

  test('stays open as absorbed when a refresh copies the drift into state, until it is accepted', async () => {
    const world = await drifted();
    world.writeState();
    const { outcomes, verdicts, episodes } = await world.scan();
    expect({ outcomes, verdicts }).toMatchObject({
      outcomes: ['open'],
      verdicts: { matchesState: 'yes', health: 'flagged' },
    });

    await world.engine.holds.accept(episodes[0].id, 'We meant it', 'ana');
    expect(await world.view()).toMatchObject({ outcomes: ['accepted'], verdicts: { health: 'in-sync' } });
    expect((await world.engine.views.audit()).entries).toMatchObject([
      { actor: 'ana', action: 'episode.accepted', reason: 'We meant it' },
    ]);
  });

  test('that was absorbed stays so through further edits, and ends when the first value is back', async () => {
    const world = await drifted();
    setTtl(world, 61);
    world.writeState();
    expect((await world.scan()).report.resources[0].absorbed).toMatchObject([{ state: 3600, live: 61 }]);
    setTtl(world, 3600);
    await world.scan();
    world.writeState();
    expect(await world.scan()).toMatchObject({ outcomes: ['reverted'], verdicts: { health: 'in-sync' } });
  });

  test.each([
    [50, 'applied'],
    [70, 'open'],
  ])('under a lock held for %i minutes is then %s', async (minutes, outcome) => {
    const world = await createWorld();
    world.states[0].lock = { status: 'held', description: 'apply' };
    setTtl(world, 60);
    await world.scan();
    world.clock.advance(minutes * 60_000);
    await world.scan();
    world.writeState();
    expect((await world.scan()).outcomes).toEqual([outcome]);
  });

  test('ends as applied when the whole apply fell between reading the state and the CDN', async () => {
    const world = await createWorld();
    await world.scan();
    world.fastly.faults.on({ path: /^\/service\?/, times: 1 }).before(() => {
      setTtl(world, 60);
      world.writeState();
    });
    await world.scan();
    expect((await world.scan()).outcomes).toEqual(['applied']);
  });

  test('is not provisional again because a refresh takes the lock later', async () => {
    const world = await createWorld();
    world.states[0].lock = { status: 'unknown' };
    setTtl(world, 60);
    await world.scan();
    world.clock.advance(20 * MINUTE);
    await world.scan();
    world.states[0].lock = { status: 'held', description: 'refresh' };
    await world.scan();
    world.writeState();
    expect((await world.scan()).episodes).toMatchObject([{ absorbedAt: world.clock.now() }]);
  });

  test('under a lock that a crash left long ago is provisional for the settle time alone', async () => {
    const world = await createWorld();
    world.states[0].lock = { status: 'held', description: 'apply' };
    await world.scan();
    world.clock.advance(2 * HOUR);
    setTtl(world, 60);
    const { now } = await world.scan();
    expect((await world.scan()).episodes).toMatchObject([{ provisionalUntil: now + 10 * MINUTE }]);
  });

  test('of an outage is never provisional', async () => {
    const world = await createWorld();
    world.states[0].lock = { status: 'held', description: 'apply' };
    world.account.deactivate('shop');
    const [{ severity, provisionalUntil }] = (await world.scan()).episodes;
    expect({ severity, provisionalUntil }).toEqual({ severity: 'critical', provisionalUntil: undefined });
  });

  test('is new for a day, then ongoing, and regressed when it returns', async () => {
    const world = await drifted();
    const standings = async () => {
      const { episodes, now } = await world.scan();
      return episodes.filter(({ outcome }) => !outcome).map((episode) => standingOf(episode, now));
    };
    expect(await standings()).toEqual(['new']);
    world.clock.advance(DAY);
    expect(await standings()).toEqual(['ongoing']);
    world.account.activate('shop', 1);
    expect(await standings()).toEqual([]);
    setTtl(world, 60);
    expect(await standings()).toEqual(['regressed']);
  });

  test('ends as repaired, with the name of the operator', async () => {
    const world = await createWorld();
    world.account.deactivate('shop');
    await world.scan();
    await world.confirm(await world.prepare('activate'));
    expect((await world.view()).episodes).toMatchObject([{ outcome: 'repaired', endedBy: 'ana' }]);
  });

  test('opens for a value that is changed again just after a repair set it ahead of state', async () => {
    const world = await drifted();
    world.writeState();
    await world.scan();
    await world.confirm(await world.prepare('restore'));
    expect(await world.view()).toMatchObject({ paths: [], outcomes: ['repaired'] });
    setTtl(world, 61);
    expect(await world.scan()).toMatchObject({ paths: ['changed default_ttl'], outcomes: ['repaired', 'open'] });
  });

  test('is neither closed nor opened again by an outage of the API', async () => {
    const world = await drifted();
    const before = (await world.view()).episodes;
    world.fastly.faults.on({ path: /./ }).respond(503);
    for (let scan = 0; scan < 5; scan++) expect((await world.scan()).verdicts.health).toBe('unknown');
    expect((await world.view()).episodes).toEqual(before);
    world.fastly.faults.clear();
    world.clock.advance(10 * MINUTE);
    const { episodes, now } = await world.scan();
    expect(episodes).toEqual([{ ...before[0], lastSeenAt: now }]);
  });

  test('cannot be accepted while live still differs', async () => {
    const world = await drifted();
    await expect(world.engine.holds.accept((await world.view()).episodes[0].id, 'why', 'ana')).rejects.toThrow(
      /cannot be accepted/,
    );
  });

  test('ends as applied when it was an apply caught half way', async () => {
    const world = await createWorld();
    world.states[0].lock = { status: 'held', description: 'apply' };
    setTtl(world, 60);
    expect((await world.scan()).episodes[0].provisionalUntil).toBeGreaterThan(world.clock.now());
    world.writeState();
    world.states[0].lock = undefined;
    expect(await world.scan()).toMatchObject({ outcomes: ['applied'], verdicts: { health: 'in-sync' } });
  });

  test.each([
    ['applied', MINUTE],
    ['open', 20 * MINUTE],
  ])('that was provisional when the API went down is %s if state followed after %i ms', async (outcome, delay) => {
    const world = await createWorld();
    world.states[0].lock = { status: 'held', description: 'apply' };
    setTtl(world, 60);
    await world.scan();
    world.fastly.faults.on({ path: /./ }).respond(503);
    world.clock.advance(delay);
    world.writeState();
    Object.assign(world.states[0], { lock: undefined, modifiedAt: world.clock.now() });
    await world.scan();
    world.clock.advance(HOUR);
    world.fastly.faults.clear();
    expect((await world.scan()).outcomes).toEqual([outcome]);
  });

  test('is not called reverted when a larger difference hides it', async () => {
    const world = await createWorld();
    world.account.change('shop', { backend: [{ name: 'static', port: 81 }] });
    await world.scan();
    world.account.change('shop', (draft) => draft.remove('backend', 'static'));
    expect((await world.scan()).outcomes).toEqual(['open', 'open']);
  });
});

describe('a service that leaves its state', () => {
  test('and still serves is a finding, until that is accepted', async () => {
    const world = await drifted();
    world.writeState(stateResource('terraform_data', { id: '1' }, { name: 'other' }));
    const { rules, episodes, verdicts } = await world.scan();
    expect({ rules, verdicts }).toMatchObject({
      rules: ['service-left-state'],
      verdicts: { matchesState: 'unknown', health: 'flagged' },
    });

    await world.engine.holds.accept(episodes.at(-1).id, 'Another team has it', 'ana');
    await world.engine.scanner.refresh();
    expect(await world.engine.views.fleet()).toMatchObject({ services: [], unmanaged: [{ id: 'shop' }] });
  });

  test.each([
    ['emptied', (world) => world.writeState([])],
    ['deleted', (world) => world.states.pop()],
  ])('and the CDN is retired, with the state %s', async (_, leave) => {
    const world = await drifted();
    world.account.deactivate('shop');
    world.account.deleteService('shop');
    leave(world);
    await world.engine.scanner.refresh();
    expect((await world.engine.views.fleet()).services).toEqual([]);
    expect(await world.store.episodes.since(0)).toMatchObject([{ outcome: 'retired' }]);
  });

  test('because Driftline was started on other states raises nothing', async () => {
    const world = await drifted();
    world.restart({ sources: [memorySource('other', () => [{ name: 'other.tfstate', text: stateDocument([]) }])] });
    await world.engine.scanner.refresh();
    expect(await world.engine.views.fleet()).toMatchObject({ services: [], faults: [] });
  });
});

test('a service in two states is compared once, with a finding', async () => {
  const world = await drifted();
  world.states.push({ ...world.states[0], name: 'copy.tfstate' });
  expect(await world.scan()).toMatchObject({ paths: ['changed default_ttl'], rules: ['resource-claimed-twice'] });
});

describe('scans', () => {
  test('that find nothing new only extend an observation', async () => {
    const world = await createWorld();
    const first = await world.scan();
    await world.scan();
    const { observations, now } = await world.scan();
    expect(observations).toEqual([{ from: first.now, to: now, health: 'in-sync', served: 'v1' }]);
  });

  test.each([undefined, { provider: 'fastly', id: 'shop' }])(
    'that are asked for together are one scan (%o)',
    async (service) => {
      const world = await createWorld();
      await Promise.all([1, 2, 3].map(() => world.engine.scanner.refresh(service)));
      expect(world.fastly.requests.all().filter(({ path }) => /^\/service(\?|\/shop$)/.test(path))).toHaveLength(1);
    },
  );

  test('report their progress', async () => {
    const world = await createWorld();
    const details = holdNext(world.fastly, { path: /details/ });
    const scanning = world.scan();
    await details.arrived;
    expect((await world.engine.views.fleet()).scan.progress).toEqual({ done: 0, total: 1 });
    details.release();
    await scanning;
    expect((await world.engine.views.fleet()).scan.progress).toBeUndefined();
  });

  test('run at the start and then on a timer per connection', async () => {
    const world = await createWorld();
    const sleeps = [];
    const clock = { now: world.clock.now, sleep: (ms) => new Promise((wake) => sleeps.push({ ms, wake })) };
    world.restart({ transport: { fetch: world.fastly.fetch, clock } });
    world.engine.watch();
    const pauses = () => sleeps.map(({ ms }) => ms).filter((ms) => ms >= 27_000 && ms <= 30_000);
    await expect.poll(pauses).toHaveLength(PROVIDERS.length);
    expect(new Set(pauses()).size).toBeGreaterThan(1);
    setTtl(world, 60);
    for (const { wake } of sleeps) wake();
    await expect.poll(async () => (await world.view()).paths).toEqual(['changed default_ttl']);
    await world.engine.stop();
  });
});

describe('secrets', () => {
  test('show as changed, and are in no answer and nowhere in the store', async () => {
    const folder = temporaryFolder();
    const world = await createWorld({ database: join(folder, 'store.db') });
    world.account.change('shop', {
      backend: [{ name: EAST, ssl_client_key: 'SECRET-key' }],
      'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }],
      'logging/sumologic': [{ name: 'sumo', url: 'https://example.com/SECRET-url' }],
    });
    world.account.deactivate('shop');
    const view = await world.scan();
    const repair = await world.confirm(await world.prepare('activate'));
    expect(view.paths).toHaveLength(3);
    expect(contentsOf(folder)).toContain('logging_sumologic');
    expect(JSON.stringify([view, repair, await world.engine.views.audit()]) + contentsOf(folder)).not.toContain(
      'SECRET',
    );
  });

  test('that state marks are masked on both sides, and scrubbed from history', async () => {
    const folder = temporaryFolder();
    const world = await createWorld({ database: join(folder, 'store.db') });
    world.account.putItems('shop', 'flags', { partner: 'SECRET-1' });
    world.writeState(dictionaryItemsResource(world.account, 'shop', 'flags'));
    world.account.putItems('shop', 'flags', { partner: 'SECRET-2', beta: 'off' });
    await world.scan();
    expect(contentsOf(folder)).toContain('SECRET-2');

    world.editState((_, instance) => {
      instance.sensitive_attributes = [
        [
          { type: 'get_attr', value: 'items' },
          { type: 'index', value: { value: 'partner', type: 'string' } },
        ],
      ];
    });
    expect((await world.scan()).differences).toMatchObject([
      { live: 'off' },
      { state: { kind: 'secret' }, live: { kind: 'secret' } },
    ]);
    world.editState((state, instance) => {
      delete state.items.partner;
      instance.sensitive_attributes = [];
    });
    expect((await world.scan()).paths).toContain('added items > partner');
    await world.store.close();
    expect(contentsOf(folder)).not.toContain('SECRET');
  });
});

import { describe, expect, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { DAY, HOUR } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { createAkamaiWorld, shortenTtl } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { createWorld, EAST } from '../support/world.ts';

const setWeight = ({ account }, weight) => account.change('shop', { backend: [{ name: 'static', weight }] });
const heldPaths = ({ episodes }) =>
  episodes.filter(({ hold, outcome }) => hold && !outcome).map(({ problem }) => problem.path.join(' > '));
const place = (world, terms) =>
  world.engine.holds.place({ reason: 'Load test', until: world.clock.now() + HOUR, ...terms }, 'ana');
const endings = async (world) => (await world.engine.holds.view()).holds.map(({ ending }) => ending ?? 'in force');

async function drifted() {
  const world = await createWorld();
  setWeight(world, 5);
  world.account.change('shop', { settings: { default_ttl: 60 } });
  await world.scan();
  return world;
}

describe('a hold', () => {
  test('covers what its globs match, which stays visible and counted, until its time is up', async () => {
    const world = await drifted();
    await place(world, { service: 'sh*', path: ['backend', '*', 'weight'], owner: 'Edge team' });
    setWeight(world, 6);
    world.restart();
    const view = await world.scan();
    expect(heldPaths(view)).toEqual(['backend > static > weight']);
    expect(view).toMatchObject({ verdicts: { health: 'drifted' }, holds: [{ owner: 'Edge team' }] });
    expect((await world.engine.views.fleet()).services).toMatchObject([
      { heldCount: 1, isHeld: false, headline: { text: 'default_ttl: 3600 → 60' } },
    ]);

    world.clock.advance(HOUR);
    await world.engine.holds.endExpired();
    expect(heldPaths(await world.view())).toEqual([]);
    expect(await endings(world)).toEqual(['expired']);
    expect(await world.auditActions()).toEqual(['hold.placed', 'hold.ended']);
    expect(world.writes()).toEqual([]);
  });

  test.each([
    ['changed', (world) => setWeight(world, 6)],
    ['resolved', (world) => [world.account.activate('shop', 1), world.writeState()]],
  ])('until the value changes outlasts a refresh and an outage of the API, and ends as %s', async (ending, move) => {
    const world = await drifted();
    await place(world, { service: 'shop', path: ['backend'], until: 'change' });
    world.fastly.faults.on({ path: /./ }).respond(503);
    await world.scan();
    world.fastly.faults.clear();
    world.clock.advance(30 * DAY);
    world.writeState();
    expect(heldPaths(await world.scan())).toEqual(['backend > static > weight']);
    move(world);
    expect(heldPaths(await world.scan())).toEqual([]);
    expect(await endings(world)).toEqual([ending]);
  });

  test('until the value changes covers nothing that came after it', async () => {
    const world = await drifted();
    await place(world, { service: 'shop', path: ['backend'], until: 'change' });
    world.account.change('shop', { backend: [{ name: EAST, port: 81 }] });
    expect(heldPaths(await world.scan())).toEqual(['backend > static > weight']);
  });

  test('until the value changes ends when what it held is accepted', async () => {
    const world = await drifted();
    await place(world, { service: 'shop', path: ['backend'], until: 'change' });
    world.writeState();
    const { episodes } = await world.scan();
    await world.engine.holds.accept(episodes.find(({ hold }) => hold).id, 'Meant', 'ana');
    expect(await endings(world)).toEqual(['resolved']);
  });

  test('until the value changes ends when its service leaves the fleet', async () => {
    const world = await drifted();
    await place(world, { service: 'shop', path: ['backend'], until: 'change' });
    world.account.createService({ id: 'other', name: 'other', domain: [{ name: 'other.example.com' }] });
    world.writeState(serviceResource(world.account, 'other'));
    world.account.deactivate('shop');
    world.account.deleteService('shop');
    await world.scan('other');
    expect(await world.store.services.get('fastly:shop')).toBeUndefined();
    expect(await endings(world)).toEqual(['resolved']);
  });

  test('on an episode stops covering it when it becomes an outage', async () => {
    const world = await createAzureWorld();
    const disable = (name) => world.account.update(world.ids.route('main', name), { enabledState: 'Disabled' });
    disable('api');
    const { id } = (await world.scan()).episodes.find(({ problem }) => problem.rule === 'azure/route-disabled');
    await place(world, { episode: id });
    disable('site');
    const episode = (await world.scan()).episodes.find((one) => one.id === id);
    expect([episode.severity, episode.hold]).toEqual(['critical', undefined]);
  });

  test('silences an outage only when it is placed on that very episode', async () => {
    const world = await createWorld();
    await world.scan();
    await place(world, { service: '*', path: [] });
    world.account.deactivate('shop');
    const { episodes, offers } = await world.scan();
    expect({ hold: episodes[0].hold, offers }).toEqual({ hold: undefined, offers: ['activate'] });

    await place(world, { episode: episodes[0].id });
    expect(await world.view()).toMatchObject({ offers: [], verdicts: { health: 'down' } });
  });

  test('placed after a repair was prepared makes that repair lapse, and its release offers it again', async () => {
    const world = await createWorld();
    world.account.change('shop', { director: [{ name: 'pool', backends: ['west'] }] });
    const { episodes, offers } = await world.scan();
    const repair = await world.prepare(offers[0]);
    const hold = await place(world, { episode: episodes[0].id });
    expect(await world.confirm(repair)).toMatchObject({ status: 'lapsed' });
    expect(world.writes()).toEqual([]);

    await world.engine.holds.release(hold.id, { reason: 'Done' }, 'ben');
    expect((await world.view()).offers).toEqual(offers);
    expect((await world.engine.views.audit()).entries[0]).toMatchObject({
      actor: 'ben',
      action: 'hold.released',
      reason: 'Done',
    });
  });

  test('is left out of an Akamai restore, and stops a return to an earlier version', async () => {
    const world = await createAkamaiWorld();
    world.account.change(world.id, shortenTtl);
    world.account.change(world.id, { rules: (root) => void root.children.splice(2, 1) });
    world.clock.advance(120_000);
    await world.scan();
    await place(world, { service: 'site', path: ['rules', 'Static content'] });
    const view = await world.view();
    expect(heldPaths(view)).toHaveLength(1);
    const plans = [];
    for (const offer of view.offers) {
      const { plan } = await world.prepare(offer);
      plans.push(plan);
      for (const { id } of plan.alternatives) plans.push((await world.prepare(id)).plan);
    }
    expect(plans).toMatchObject([
      { id: 'restore-rules', changes: [{ path: ['rules', 'Streaming'] }] },
      { id: 'activate-good', steps: [], obstacle: expect.stringMatching(/ttl, which is held/) },
      { id: 'restore-rules-draft', changes: [{ path: ['rules', 'Streaming'] }] },
    ]);
    expect(plans[0].obstacle).toBeUndefined();
  });

  test('is left out of a Front Door restore', async () => {
    const world = await createAzureWorld();
    const origin = world.ids.origin('web', 'east');
    const { priority } = world.live(origin);
    world.account.patch(origin, { properties: { weight: 7, priority: 4 } });
    await world.scan();
    await place(world, { service: 'shop', path: ['weight'] });
    expect(await world.repair('restore')).toMatchObject({ status: 'succeeded' });
    expect(world.live(origin)).toMatchObject({ weight: 7, priority });
  });

  test.each([
    [{ service: 'nothing', path: [] }, /No watched service/],
    [{ service: 'shop', path: [], until: 5 }, /in the future/],
    [{ service: 'shop', path: [], until: Date.parse('2040-01-01') }, /a year at most/],
    [{ service: 'shop', path: ['header'], until: 'change' }, /no value to hold/],
    [{ episode: 'nothing' }, /no such problem/],
  ])('is refused for %o', async (terms, message) => {
    const world = await drifted();
    await expect(place(world, terms)).rejects.toThrow(message);
    expect(await endings(world)).toEqual([]);
  });
});

describe('standby from the page', () => {
  const set = (world, isStandby) =>
    world.engine.holds.setStandby(world.service, { isStandby, reason: 'Blue is idle' }, 'ana');

  test('makes being off no outage, across restarts, until it is cleared', async () => {
    const world = await createWorld();
    world.account.deactivate('shop');
    await world.scan();
    await set(world, true);
    world.restart();
    expect(await world.scan()).toMatchObject({
      outcomes: ['retired'],
      standby: { by: 'ana' },
      verdicts: { serving: 'no' },
    });
    expect((await world.prepare('activate')).plan.needsTypedName).toBe(true);

    await set(world, false);
    expect(await world.view()).toMatchObject({ outcomes: ['retired', 'open'], verdicts: { health: 'down' } });
    expect(await world.auditActions()).toEqual(['standby.set', 'repair.prepared', 'standby.cleared']);
  });

  test('cannot overrule the configuration', async () => {
    const world = await createWorld({ policy: { ...NO_POLICY, standby: ['shop'] } });
    await world.scan();
    await expect(set(world, false)).rejects.toThrow(/configuration/);
  });
});

import { describe, expect, it } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { Failure } from '../../src/core/failure.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { createAkamaiWorld, loseRules, shortenTtl } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { described, ttl, withHistory } from '../support/history.ts';
import { createWorld, SHOP } from '../support/world.ts';

/** An apply that takes four minutes to write its state, and then a day's drift. */
async function withPast({ keepsStates = true, ...options } = {}) {
  const world = withHistory(await createWorld(options), { keepsStates });
  const applied = world.after(DAY, () => world.account.as('CI').change('shop', ttl(60)));
  world.after(4 * MINUTE, () => world.save());
  const drifted = world.after(DAY, () => world.account.as('Dana').change('shop', ttl(5)));
  const undone = world.after(DAY, () => world.account.as('Marco').activate('shop', 2));
  world.clock.advance(DAY);
  return Object.assign(world, { applied, drifted, undone });
}

/** Makes the backend fail when it reaches for a property, until the function that this answers with is called. */
function failAt(object, name) {
  const value = object[name];
  const get = () => {
    throw new Failure('The backend is down.');
  };
  Object.defineProperty(object, name, { get, configurable: true });
  return () => Object.defineProperty(object, name, { value });
}

describe('the time before the first scan', () => {
  it('has its events, its drift as an ended episode, and no drift while an apply wrote its state', async () => {
    const world = await withPast();
    const { applied, drifted, undone } = world;
    const { events, episodes, observations } = await world.watch();
    expect(events.slice(1).map(({ kind, changes }) => [kind, ...described(changes)])).toEqual([
      ['activation', 'default_ttl: 3600 → 60'],
      ['apply', 'default_ttl: 3600 → 60'],
      ['activation', 'default_ttl: 60 → 5'],
      ['rollback', 'default_ttl: 5 → 60'],
    ]);
    expect([...events, ...episodes, ...observations.slice(0, -1)].every((one) => one.isReconstructed)).toBe(true);
    expect(episodes).toMatchObject([
      { openedAt: drifted, endedAt: undone, outcome: 'reverted', cause: { by: 'Dana' } },
    ]);
    expect(await Promise.all([applied, drifted, undone].map((at) => world.healthAt(at + MINUTE)))).toEqual([
      'in-sync',
      'drifted',
      'in-sync',
    ]);

    const then = await world.moment(drifted + HOUR);
    expect([then.report.versions.served, described(then.report.resources), then.episodes.length]).toEqual([
      'v3',
      ['default_ttl: 60 → 5'],
      1,
    ]);
    const { slices } = await world.engine.views.timeline({ hours: 96 });
    expect([
      slices[40].isReconstructed,
      slices[60].medium + slices[60].high + slices[60].low,
      slices.at(-1).isReconstructed,
    ]).toEqual([true, 1, undefined]);
  });

  it('has changes, but no episode and no green, without the state of that time', async () => {
    const world = await withPast({ keepsStates: false });
    const { events, episodes, observations, history } = await world.watch();
    expect(described(events.at(-1).changes)).toEqual(['default_ttl: 5 → 60']);
    expect(episodes).toEqual([]);
    expect(observations.slice(0, -1).map(({ served, health }) => `${served} ${health}`)).toEqual([
      'v1 unknown',
      'v2 unknown',
      'v3 unknown',
      'v2 unknown',
    ]);
    expect(history.notes.join()).toContain('prod.tfstate');
  });

  it('is unknown while an earlier state cannot be read', async () => {
    const world = await withPast();
    world.states[0].earlier[0].text = 'not a state';
    await world.watch();
    expect([await world.healthAt(world.applied - HOUR), await world.healthAt(world.undone)]).toEqual([
      'unknown',
      'in-sync',
    ]);
  });

  it.each([
    ['listing', (state) => [state.earlier, 'slice']],
    ['download', (state) => [state.earlier[0], 'text']],
  ])('is read again after a failed %s of earlier states', async (_, placeIn) => {
    const world = await withPast();
    const recover = failAt(...placeIn(world.states[0]));
    expect((await world.watch()).history.notes.join()).toContain('earlier states of prod.tfstate');
    expect(await world.healthAt(world.applied - HOUR)).toBe('unknown');
    recover();
    const { history, episodes } = await world.watchFor(2);
    expect([history.notes, episodes.length]).toEqual([[], 1]);
    expect([await world.healthAt(world.applied - HOUR), await world.healthAt(world.drifted)]).toEqual([
      'in-sync',
      'drifted',
    ]);
  });

  it('is read again where the backend failed for a time that Driftline was stopped', async () => {
    const world = await withPast();
    await world.watch();
    const stopped = world.clock.now();
    for (const seconds of [7, 8]) {
      world.after(2 * HOUR, () => world.account.change('shop', ttl(seconds)));
      world.save();
    }
    const recover = failAt(world.states[0].earlier, 'slice');
    world.after(HOUR, () => world.restart());
    await world.watch();
    expect(await world.healthAt(stopped + 3 * HOUR)).toBe('unknown');
    recover();
    expect((await world.watchFor(2)).history.notes).toEqual([]);
    expect(await world.healthAt(stopped + 3 * HOUR)).toBe('in-sync');
  });

  it('comes to rest when the backend never gives its earlier states', async () => {
    const world = await withPast();
    failAt(world.states[0].earlier, 'slice');
    for (let hours = 0; hours < 6; hours++) {
      await world.watch();
      world.clock.advance(HOUR);
    }
    expect(world.engine.history.isAtRest('fastly:shop')).toBe(true);
  });

  it('stays inside the retention', async () => {
    const world = await withPast({ retentionMs: 36 * HOUR });
    const { events, observations, episodes, now } = await world.watch();
    expect(events.map(({ kind }) => kind)).toEqual(['rollback']);
    expect(observations[0].from).toBeGreaterThanOrEqual(now - 37 * HOUR);
    expect(episodes).toEqual([]);
  });

  it('is finished after a failure and a restart, with nothing twice', async () => {
    const world = await withPast();
    const recover = world.fastly.faults.on({ path: /version\/3|version=3/ }).respond(500);
    const first = await world.watch();
    expect([first.episodes, await world.healthAt(world.drifted)]).toEqual([[], 'unknown']);
    expect(first.history.notes.join()).toContain('versions were not read');
    recover();
    world.restart();
    const { episodes, observations, events, history } = await world.watchFor(2);
    expect([episodes.length, events.length, history.notes]).toEqual([1, first.events.length, []]);
    expect(observations.filter(({ from }, index) => from < observations[index - 1]?.to)).toEqual([]);
  });

  it('leaves drift that is still there to the scan', async () => {
    const world = withHistory(await createWorld(), { keepsStates: true });
    const at = world.after(DAY, () => world.account.change('shop', ttl(5)));
    world.clock.advance(DAY);
    expect((await world.watch()).episodes.map(({ isReconstructed, endedAt }) => [isReconstructed, endedAt])).toEqual([
      [undefined, undefined],
    ]);
    expect(await world.healthAt(at + HOUR)).toBe('drifted');
  });

  it('downloads each earlier state once for all of its services', async () => {
    const world = withHistory(await createWorld(), { keepsStates: true });
    world.account.createService({ ...SHOP, id: 'blog', name: 'blog', domain: [{ name: 'blog.example.com' }] });
    const both = () => world.writeState(['shop', 'blog'].map((id) => serviceResource(world.account, id, { name: id })));
    world.after(HOUR, () => world.save(both));
    world.after(HOUR, () => world.save(both));
    let downloads = 0;
    for (const earlier of world.states[0].earlier) {
      const { text } = earlier;
      Object.defineProperty(earlier, 'text', { get: () => ++downloads && text });
    }
    await world.watch();
    expect(downloads).toBe(2);
  });

  it('shows drift on Akamai', async () => {
    const world = withHistory(await createAkamaiWorld(), { keepsStates: true });
    world.after(DAY, () => world.account.as('priya').change(world.id, shortenTtl));
    world.after(DAY, () => world.account.activate(world.id, 1));
    world.clock.advance(DAY);
    expect((await world.watch()).episodes).toMatchObject([
      { outcome: 'reverted', isReconstructed: true, cause: { by: 'priya' } },
    ]);
    expect(await world.healthAt(world.clock.now() - HOUR)).toBe('in-sync');
  });
});

describe('while Driftline was stopped', () => {
  it('each apply is told apart, and none is drift', async () => {
    const world = withHistory(await createWorld(), { keepsStates: true });
    await world.watch();
    for (const seconds of [60, 120]) {
      world.after(HOUR, () => world.account.change('shop', ttl(seconds)));
      world.after(MINUTE, () => world.save());
    }
    world.after(HOUR, () => world.restart());
    const { events, episodes, observations } = await world.watch();
    expect(events.filter(({ kind }) => kind === 'apply').map(({ changes }) => described(changes))).toEqual([
      ['default_ttl: 3600 → 60'],
      ['default_ttl: 60 → 120'],
    ]);
    expect([episodes, observations.filter(({ health }) => health === 'drifted')]).toEqual([[], []]);
    expect((await world.moment(world.clock.now() - MINUTE)).observation).toMatchObject({
      served: 'v3',
      isReconstructed: true,
    });
  });

  it('a gap is a gap, with the reads on either side', async () => {
    const world = withHistory(await createWorld());
    await world.watch();
    const { checkedAt } = await world.watch();
    world.clock.advance(HOUR);
    const { now } = await world.watch();
    const gap = await world.moment(now - 10 * MINUTE);
    expect(gap).toEqual({ at: gap.at, readBefore: checkedAt - 1, readAfter: now, episodes: [] });
    await expect(world.compare(gap.at, now)).rejects.toThrow('earlier moment is in a gap');
    await expect(world.engine.history.moment({ provider: 'fastly', id: 'other' }, now)).rejects.toThrow('no history');
  });
});

describe('a change that is undone', () => {
  it.each([
    ['another version', (account) => account.change('shop', ttl(5)), 'difference'],
    ['switching off', (account) => account.deactivate('shop'), 'finding'],
  ])('between two scans is an ended episode, once: %s', async (_, change, type) => {
    const world = withHistory(await createWorld());
    await world.watch();
    const openedAt = world.after(5 * SECOND, () => change(world.account.as('Dana')));
    const endedAt = world.after(10 * SECOND, () => world.account.as('Marco').activate('shop', 1));
    await world.watch();
    world.after(SECOND, () => world.account.change('shop', ttl(9)));
    world.save();
    expect((await world.watch()).episodes).toMatchObject([
      { openedAt, endedAt, problem: { type }, isReconstructed: true, cause: { by: 'Dana' } },
    ]);
    const [{ observations }] = (await world.engine.views.fleet()).services;
    const unseen = { from: openedAt, to: endedAt, health: type === 'finding' ? 'down' : 'drifted' };
    expect(observations.filter(({ health }) => health === unseen.health)).toMatchObject([unseen]);
  });

  it('after a scan saw it is not told twice', async () => {
    const world = withHistory(await createWorld());
    await world.watch();
    for (const change of [() => world.account.change('shop', ttl(5)), () => world.account.deactivate('shop')]) {
      world.after(SECOND, change);
      await world.watch();
      world.after(SECOND, () => world.account.activate('shop', 1));
      await world.watch();
    }
    world.clock.advance(10 * MINUTE);
    world.account.change('shop', {});
    expect((await world.watch()).episodes.map(({ isReconstructed }) => isReconstructed)).toEqual([
      undefined,
      undefined,
    ]);
  });
});

describe('comparing', () => {
  it('two moments tells live from state, across an apply', async () => {
    const world = withHistory(await createWorld());
    await world.watch();
    world.account.change('shop', ttl(5));
    const { now: before } = await world.watch();
    world.account.change('shop', { ...ttl(60), backend: [{ name: 'north', address: 'north.example.com', weight: 3 }] });
    world.save();
    await world.watch();
    world.account.change('shop', { backend: [{ name: 'north', weight: 4 }] });
    const { now: after } = await world.watch();

    const { live, state } = await world.compare(before, after);
    expect(described(live).sort()).toEqual(['backend › north: added', 'default_ttl: 5 → 60']);
    expect(described(state).sort()).toEqual(['backend › north: added', 'default_ttl: 3600 → 60']);
    const weight = ([{ differences }]) => differences.find(({ kind }) => kind === 'added').live.entries.weight;
    expect([weight(live), weight(state)]).toEqual([4, 3]);
    expect(described((await world.compare(after, before)).live).sort()).toEqual([
      'backend › north: removed',
      'default_ttl: 60 → 5',
    ]);
  });

  it('two moments shows no change in live across a refresh', async () => {
    const world = withHistory(await createAkamaiWorld());
    await world.watch();
    world.account.change(world.id, loseRules);
    const { now: before } = await world.watchFor(3);
    world.save(world.record);
    const { live, state } = await world.compare(before, (await world.watch()).now);
    expect([described(live), state.length > 0]).toEqual([[], true]);
  });

  it('two moments leaves out a resource that was not read, and says so', async () => {
    const world = withHistory(await createWorld());
    world.account.change('shop', ttl(5));
    const { now: before } = await world.watch();
    world.fastly.faults.on({ path: /^\/service/ }).respond(503);
    const { live, notes } = await world.compare(before, (await world.watch()).now);
    expect([live, notes]).toEqual([[], [expect.stringContaining('was not read')]]);
  });

  it('a reconstructed moment goes by the versions in between', async () => {
    const world = await withPast({ keepsStates: false });
    const { now } = await world.watch();
    const { live, notes } = await world.compare(world.applied - HOUR, now);
    expect(described(live)).toEqual(['default_ttl: 3600 → 60']);
    expect(notes.join()).toContain('What state held is not known');
  });

  it('two versions, or says why not', async () => {
    const world = await withPast();
    await world.watch();
    expect(described((await world.compare('v1', 'v3')).live)).toEqual(['default_ttl: 3600 → 5']);
    await expect(world.compare('v1', 'v99')).rejects.toMatchObject({
      kind: 'not-found',
      message: expect.stringContaining('v99'),
    });
    await expect(withHistory(await createAzureWorld()).compare('v1', 'v2')).rejects.toThrow('keeps no versions');
  });
});

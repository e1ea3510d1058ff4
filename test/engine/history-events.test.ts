import { describe, expect, it, vi } from 'vitest';
import { HOUR, SECOND } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { createAkamaiWorld, shortenTtl } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { described, ttl, withHistory } from '../support/history.ts';
import { createWorld, EAST } from '../support/world.ts';

async function watched(create = createWorld, options = {}) {
  const world = withHistory(await create(options));
  await world.watch();
  return world;
}

const kinds = ({ events }) => events.filter(({ isReconstructed }) => !isReconstructed).map(({ kind }) => kind);

describe('events', () => {
  it('tell of an apply: the activation with its author, then state, each with what changed', async () => {
    const world = await watched();
    world.after(SECOND, () => world.account.as('CI').change('shop', ttl(60)));
    world.save();
    const { events, episodes, history } = await world.watch();
    expect(events.slice(-2).map(({ kind, by, version, changes }) => [kind, by, version, described(changes)])).toEqual([
      ['activation', 'CI', 'v2', ['default_ttl: 3600 → 60']],
      ['apply', undefined, undefined, ['default_ttl: 3600 → 60']],
    ]);
    expect(episodes).toEqual([]);
    expect(history).toMatchObject({ isReading: false, versions: ['v2', 'v1'] });
  });

  it('call it a refresh when state only takes on drift', async () => {
    const world = await watched();
    world.after(SECOND, () => world.account.change('shop', ttl(60)));
    await world.watch();
    world.save();
    expect(kinds(await world.watch())).toEqual(['activation', 'refresh']);
  });

  it('do not take an unreadable state, or another digest key, for an apply', async () => {
    const world = await watched();
    const { text } = world.states[0];
    world.states[0].text = 'not a state';
    await world.watch();
    world.states[0].text = text;
    await world.watch();
    world.restart({ digestKey: new Uint8Array(32).fill(7) });
    expect(kinds(await world.watch())).toEqual([]);
  });

  it('are read in the background once started, and announced', async () => {
    const world = await watched();
    world.engine.history.start();
    world.after(SECOND, () => world.account.as('Dana').change('shop', ttl(60)));
    const authors = [];
    world.engine.updates.listen(async () => authors.push((await world.view()).episodes[0]?.cause?.by));
    await world.scan();
    await vi.waitFor(() => expect(authors).toContain('Dana'), { timeout: 20_000 });
    await world.engine.history.catchUp();
  });

  it('are not read once the engine has stopped, and are after it starts again', async () => {
    const world = await watched();
    world.after(SECOND, () => world.account.change('shop', ttl(60)));
    await world.scan();
    await world.engine.stop();
    world.fastly.requests.clear();
    await world.engine.history.catchUp();
    expect(world.fastly.requests.all()).toEqual([]);
    world.restart();
    expect(kinds(await world.watch())).toEqual(['activation']);
  });
});

describe('a quiet scan', () => {
  it('reads and writes nothing, also after a restart', async () => {
    const world = await watched();
    world.after(SECOND, () => world.account.as('Dana').change('shop', ttl(60)));
    await world.watch();
    const stored = () =>
      Promise.all([world.store.cursors.get('fastly:shop'), world.store.cursors.state('fastly:shop')]);
    const before = await stored();
    world.restart();
    world.clock.advance(HOUR);
    await world.scan();
    world.fastly.requests.clear();
    await world.engine.history.catchUp();
    expect(world.fastly.requests.all()).toEqual([]);
    expect(await stored()).toEqual(before);
  });
});

describe('who did it', () => {
  it('is whoever brought that value, among several activations between two scans', async () => {
    const world = await watched();
    const at = world.after(SECOND, () => world.account.as('Dana').change('shop', ttl(60)));
    world.after(SECOND, () => world.account.as('Marco').change('shop', { backend: [{ name: EAST, weight: 9 }] }));
    const { episodes } = await world.watch();
    expect(Object.fromEntries(episodes.map(({ problem, cause }) => [problem.path.at(-1), cause]))).toEqual({
      default_ttl: { at, by: 'Dana', version: 'v2' },
      weight: { at: at + SECOND, by: 'Marco', version: 'v3' },
    });
    world.after(SECOND, () => world.account.as('Priya').change('shop', ttl(5)));
    expect((await world.watch()).episodes.map(({ cause }) => cause.by).sort()).toEqual(['Marco', 'Priya']);
  });

  it('is found for drift from before the first scan', async () => {
    const world = withHistory(await createWorld());
    world.account.as('Dana').change('shop', ttl(60));
    world.after(HOUR, () => world.account.as('Marco').change('shop', { backend: [{ name: EAST, weight: 9 }] }));
    expect((await world.watch()).episodes.map(({ cause }) => cause.by).sort()).toEqual(['Dana', 'Marco']);
  });

  it('is nobody when it was state that moved', async () => {
    const world = await watched();
    world.after(SECOND, () => world.account.as('CI').change('shop', ttl(60)));
    world.save();
    await world.watchFor(2);
    world.editState((attributes) => Object.assign(attributes, { default_ttl: 7 }));
    const [episode] = (await world.watch()).episodes;
    expect([episode.problem.rule, episode.cause]).toEqual(['apply-incomplete', undefined]);
  });

  it('is unknown without the permission, which is said, and asked for only a few times', async () => {
    const world = withHistory(await createWorld());
    world.fastly.faults.on({ path: /^\/events/ }).respond(403);
    await world.watch();
    world.after(SECOND, () => world.account.as('Dana').change('shop', ttl(60)));
    const { episodes, history } = await world.watchFor(35);
    expect(episodes.map(({ cause }) => cause?.by)).toEqual([undefined]);
    expect(history.notes.join()).toMatch(/events|who/i);
    await world.scan();
    world.fastly.requests.clear();
    await world.engine.history.catchUp();
    expect(world.fastly.requests.all()).toEqual([]);
  });

  it('is found after the records were down for a while', async () => {
    const world = await watched();
    const recover = world.fastly.faults.on({ path: /^\/events/ }).respond(500);
    world.after(SECOND, () => world.account.as('Dana').change('shop', ttl(60)));
    await world.watchFor(2);
    recover();
    expect((await world.watchFor(6)).episodes[0].cause.by).toBe('Dana');
  });

  it("is the operator for Driftline's own repair, and not the token's owner", async () => {
    const world = await watched();
    world.after(SECOND, () => world.account.as('Dana').deactivate('shop'));
    expect((await world.watch()).episodes[0].cause.by).toBe('Dana');
    const { id } = await world.confirm(await world.prepare('activate'));
    const { events, episodes } = await world.watch();
    expect(events.slice(-2).map(({ by, repair }) => [by, repair])).toEqual([
      ['Dana', undefined],
      ['ana', id],
    ]);
    expect(episodes.map(({ outcome }) => outcome)).toEqual(['repaired']);
  });

  it('is the author of the version on Akamai, and the operator for a repair', async () => {
    const world = await watched(createAkamaiWorld);
    const version = world.account.as('priya').draft(world.id, shortenTtl);
    world.account.as('marco').activate(world.id, version);
    const { episodes, events, report } = await world.watchFor(3);
    expect(episodes.map(({ cause }) => cause)).toMatchObject([{ by: 'priya', version: 'v2' }]);
    expect(described(events.at(-1).changes)).toEqual([expect.stringMatching(/ttl: .* → "1m"/)]);

    let repair = await world.prepare(report.offers[0].id);
    do repair = await world.confirm(repair, { typedName: 'site' });
    while (repair.status === 'paused');
    expect((await world.watch()).events.at(-1)).toMatchObject({ by: 'ana', repair: repair.id });
  });

  describe('on Front Door', () => {
    const origin = ({ ids }) => ids.origin('api', 'only');

    it('is whoever wrote that resource, and the operator for a repair', async () => {
      const world = await watched(createAzureWorld);
      world.after(SECOND, () => world.account.as('marco@example.com').update(origin(world), { weight: 7 }));
      const { episodes, report } = await world.watchFor(15);
      expect(episodes.map(({ cause }) => cause?.by)).toEqual(['marco@example.com']);
      const { id } = await world.repair(report.offers[0].id);
      expect((await world.watchFor(15)).events.at(-1)).toMatchObject({ kind: 'edit', by: 'ana', repair: id });
    });

    it('is unknown when two people wrote it between two scans', async () => {
      const world = await watched(createAzureWorld);
      world.after(SECOND, () => world.account.as('marco@example.com').update(origin(world), { weight: 7 }));
      world.after(SECOND, () => world.account.as('dana@example.com').update(origin(world), { weight: 8 }));
      const [{ cause }] = (await world.watchFor(15)).episodes;
      expect([cause.at > 0, cause.by]).toEqual([true, undefined]);
    });
  });
});

describe('secrets', () => {
  it('are in no event or cursor, also when the mask widens later', async () => {
    const world = withHistory(await createWorld(), { keepsStates: true });
    const edit = (n) => ({
      'logging/datadog': [{ name: 'dd', token: `SECRET-dd-${n}` }],
      header: [{ name: 'HSTS', src: `"PRIVATE-${n}"` }],
    });
    world.after(HOUR, () => world.account.change('shop', edit(2)));
    world.save();
    world.after(HOUR, () => world.account.change('shop', edit(3)));
    world.after(2 * HOUR, () => world.account.activate('shop', 2));
    await world.watch();
    world.after(SECOND, () => world.account.change('shop', edit(4)));
    world.save();
    const everything = async () => {
      const view = await world.watch();
      const moments = await Promise.all(view.observations.map(({ from }) => world.moment(from)));
      return JSON.stringify([
        view,
        moments,
        await world.store.cursors.state('fastly:shop'),
        await world.compare('v2', 'v3'),
      ]);
    };
    const before = await everything();
    expect(before).not.toContain('SECRET-');
    expect(before).toContain('PRIVATE-3');

    const applies = async () => (await world.watch()).events.filter(({ kind }) => kind === 'apply').length;
    const count = await applies();
    world.restart({ policy: { ...NO_POLICY, secrets: [{ path: ['header', '*', 'source'] }] } });
    expect(await everything()).not.toMatch(/SECRET-|PRIVATE-/);
    expect(await applies()).toBe(count);
  });
});

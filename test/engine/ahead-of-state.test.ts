// What a repair set against state outlives the deletion of what held it, and comes back with that.
import { describe, expect, test } from 'vitest';
import { incidentSummary } from '../../src/app/features/service/incident-summary.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { createAkamaiWorld, shortenTtl } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { OFFICE, versionlessWorld } from '../providers/fastly/versionless.ts';
import { served } from '../providers/fastly/versions.ts';
import { runToEnd } from '../support/repairs.ts';
import { createWorld, EAST } from '../support/world.ts';

const aheadIn = ({ report }) => report.resources.flatMap(({ aheadOfState }) => aheadOfState);

async function repair(world, offer = 'restore') {
  await world.scan();
  const done = await runToEnd(world, await world.prepare(offer));
  expect(done.message ?? done.status).toBe('succeeded');
  return done;
}

/** A refresh copies the drift into state, and a repair then takes it back. */
async function repairAbsorbed(world, offer = 'restore') {
  await world.scan();
  world.clock.advance(HOUR);
  await world.scan();
  (world.record ?? world.writeState)();
  await repair(world, offer);
}

describe('on Fastly', () => {
  const members = (...backends) => ({ director: [{ name: 'pool', backends }] });
  const weigh = (weight) => ({ backend: [{ name: 'west', weight }] });

  test('the fleet and the summary say that live is ahead of state', async () => {
    const world = await createWorld();
    world.account.change('shop', weigh(50));
    await repairAbsorbed(world);
    expect(incidentSummary(await world.scan(), 'link')).toContain('1 value fixed live, not yet in code');
    expect((await world.engine.views.fleet()).services).toMatchObject([{ aheadCount: 1 }]);
  });

  test.each([
    [
      'a backend stays out of the director that it was taken out of',
      members(EAST, 'west', 'static'),
      'backend',
      'static',
    ],
    ['a backend rejoins the director that it was put back into', members(EAST), 'backend', 'west'],
    ['a director has the members that it was given', members(EAST, 'west', 'static'), 'director', 'pool'],
    ['a backend has the weight that it was given', weigh(50), 'backend', 'west'],
  ])('recreated, %s', async (_, drift, kind, name) => {
    const world = await createWorld();
    const intended = served(world);
    world.account.change('shop', drift);
    await repairAbsorbed(
      world,
      drift.director?.[0].backends.length > 2 ? 'remove-member:["pool","static"]' : 'restore',
    );
    const ahead = aheadIn(await world.scan());
    expect([served(world), ahead.length]).toEqual([intended, 1]);

    world.account.change('shop', (draft) => draft.remove(kind, name));
    await world.scan();
    world.restart();
    await repair(world);
    const view = await world.scan();
    expect([served(world), view.paths, aheadIn(view)]).toEqual([intended, [], ahead]);
    expect(new Set(view.outcomes)).toEqual(new Set(['repaired']));
  });

  test('it is forgotten when state moves while the element is gone', async () => {
    const world = await createWorld();
    world.account.change('shop', weigh(50));
    await repairAbsorbed(world);
    world.account.change('shop', (draft) => draft.remove('backend', 'west'));
    expect(aheadIn(await world.scan())).toHaveLength(1);
    world.editState(({ backend }) =>
      Object.assign(
        backend.find(({ name }) => name === 'west'),
        { weight: 7 },
      ),
    );
    expect(aheadIn(await world.scan())).toEqual([]);
  });

  test('a recreated ACL entry has the comment that it was given', async () => {
    const world = await versionlessWorld();
    world.account.putAclEntries('shop', 'office', [{ ...OFFICE, comment: 'Edited' }]);
    await repairAbsorbed(world);
    const ahead = aheadIn(await world.scan());
    world.account.removeAclEntry('shop', 'office', OFFICE);
    await repair(world);
    const view = await world.scan();
    expect([view.paths, aheadIn(view), ahead.length]).toEqual([[], ahead, 1]);
  });
});

test('a recreated Front Door origin has the weight that it was given', async () => {
  const world = await createAzureWorld();
  const origin = world.ids.origin('web', 'east');
  world.account.update(origin, { weight: 3 });
  await repairAbsorbed(world);
  world.account.delete(origin);
  await repair(world);
  const view = await world.scan();
  expect([world.live(origin).weight, view.paths, aheadIn(view).length]).toEqual([50, [], 1]);
});

test("restoring an Akamai rule names the value in it that goes back to state's", async () => {
  const world = await createAkamaiWorld();
  world.account.change(world.id, shortenTtl);
  await repairAbsorbed(world, 'restore-rules');
  world.account.change(world.id, { rules: (root) => void root.children[1].children.splice(1, 1) });
  await world.scan();
  const { plan } = await world.prepare('restore-rules');
  expect(plan.warnings.join()).toMatch(/Images › behaviors › caching › ttl.*as state has it/);
});

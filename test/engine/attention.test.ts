// What the fleet and a service's page put first.
import { expect, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { incidentSummary } from '../../src/app/features/service/incident-summary.ts';
import { createWorld, EAST, SHOP } from '../support/world.ts';

const weigh = (weight) => ({ backend: [{ name: EAST, weight }] });
const rowsOf = async ({ engine }) => (await engine.views.fleet()).services;

test('a failed read leaves a known problem in view, and in its place in the fleet', async () => {
  const world = await createWorld();
  const { account, fastly } = world;
  account.createService({ ...SHOP, id: 'blog', name: 'blog', domain: [{ name: 'blog.example.com' }] });
  world.writeState(['shop', 'blog'].map((id) => serviceResource(account, id, { name: id })));
  account.change('shop', weigh(9));
  account.change('blog', { settings: { default_ttl: 5 } });
  await world.scan();

  account.change('shop', weigh(8));
  fastly.faults.on({ path: /^\/service\/shop\// }).respond(403);
  const view = await world.scan();
  expect(await rowsOf(world)).toMatchObject([
    { id: 'shop', verdicts: { health: 'unknown' }, lastKnown: { severity: 'high', count: 1 } },
    { id: 'blog', verdicts: { health: 'drifted' } },
  ]);
  expect(view.changes).toMatchObject([{ severity: 'high', title: expect.stringMatching(/99.*9.*when last read/) }]);
  expect(incidentSummary(view, 'link')).toMatch(/\*\*High\*\*.*when last read/);
});

test('a row’s button mends what its summary names', async () => {
  const world = await createWorld();
  world.account.rename('shop', 'old-shop');
  world.account.change('shop', weigh(9));
  const { changes } = await world.scan();
  const [{ summary, offer }] = await rowsOf(world);
  expect(summary).toBe(`Weight of backend “${EAST}” changed from 99 to 9, and 1 more problem`);
  expect(offer.resolves).toContain(changes[0].subjects[0]);
});

test('a prepared repair lapses when it is checked, but not for a read that fails', async () => {
  const world = await createWorld();
  world.account.deactivate('shop');
  await world.scan();
  const { id } = await world.prepare('activate');
  const statusAfterCheck = async () => (await world.engine.repairs.check(id)).status;
  expect(await statusAfterCheck()).toBe('prepared');

  world.account.activate('shop', 1);
  world.fastly.faults.on({ times: 1 }).respond(403);
  expect(await statusAfterCheck()).toBe('prepared');
  expect(await statusAfterCheck()).toBe('lapsed');
  expect(world.writes()).toEqual([]);
});

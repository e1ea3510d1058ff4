import { expect, test } from 'vitest';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { createWorld } from '../../support/world.ts';
import { createFastlyWorld } from './account.ts';

const masking = (...path) => ({ policy: { ...NO_POLICY, secrets: [{ path }] } });
/** The list, and the version's details, HTTP/3, rate limiters and one logging kind. */
const FIRST_SCAN = 5;
/** Leaves out the account's lists of domains and products, which are not kept. */
const ofServices = (calls) => calls.filter((path) => path.startsWith('/service'));

test('a locked version is read once across restarts, until its service is refreshed', async () => {
  const own = await createFastlyWorld();
  const first = await own.look();
  expect(ofServices(first.calls)).toHaveLength(FIRST_SCAN);
  own.reconnect();
  const { calls, report } = await own.look();
  expect([ofServices(calls), report]).toEqual([['/service'], first.report]);
  const afresh = await own.callsOf(() => own.connection.assess(own.services[0], 'refresh', []));
  expect(ofServices(afresh)).toHaveLength(FIRST_SCAN);
});

test('a wider mask uses no earlier entry, and what it covers is not kept', async () => {
  const own = await createFastlyWorld();
  await own.look();
  const earlier = new Set(own.kept.keys());
  await own.readState(masking('backend', '*', 'address'));
  const { calls, resources } = await own.look();
  expect([calls.length, resources[0].status]).toEqual([FIRST_SCAN, 'in-sync']);
  const added = [...own.kept].filter(([key]) => !earlier.has(key));
  expect(added).toEqual([[expect.any(String), expect.not.stringContaining('east.example.com')]]);

  await own.readState();
  expect((await own.look()).resources[0].status).toBe('in-sync');
});

test('a mask over what findings need raises no false alarm, and nothing is kept', async () => {
  const own = await createFastlyWorld();
  await own.readState(masking('backend'));
  expect((await own.look()).resources).toMatchObject([{ status: 'in-sync', findings: [] }]);
  expect((await own.look()).calls).toEqual(['/service']);
  expect(own.kept.size).toBe(0);
});

test('an entry that does not parse is read again', async () => {
  const own = await createFastlyWorld();
  await own.look();
  for (const key of own.kept.keys()) own.kept.set(key, '{"core":{"kind":"group","entries":{"a":null}},"extras":{}}');
  own.reconnect();
  const { calls, resources } = await own.look();
  expect([ofServices(calls).length, resources[0].status]).toEqual([FIRST_SCAN, 'in-sync']);
});

test('a repair works from what was kept, once a restart has confirmed the drift', async () => {
  const world = await createWorld(masking('backend', '*', 'address'));
  await world.scan();
  world.account.change('shop', { director: [{ name: 'pool', backends: ['west'] }] });
  const { offers } = await world.scan();
  world.restart();
  await world.scan();
  world.fastly.requests.clear();
  expect((await world.scan()).offers).toEqual(offers);
  expect(world.fastly.requests.all().filter(({ path }) => /version[=/]2/.test(path))).toEqual([]);
  const repair = await world.prepare(offers[0]);
  expect(repair.plan.effect).toContain('99%');
  expect((await world.confirm(repair)).status).toBe('succeeded');
  expect((await world.scan()).paths).toEqual([]);
});

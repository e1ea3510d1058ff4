// Not knowing is never green and never a deletion.
import { expect, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { createWorld, SHOP } from '../support/world.ts';

function addService({ account }, id) {
  account.createService({ ...SHOP, id, name: id, domain: [{ name: `${id}.example.com` }] });
  return serviceResource(account, id);
}

const onEverything = (world) => world.fastly.faults.on({ path: /./ });

test.each([
  ['a wrong token', (world) => world.useToken('wrong'), /HTTP 401.*FASTLY_API_KEY/],
  ['an expired token', (world) => world.useToken(world.fastly.addToken({ expiresAt: world.clock.now() })), /expired/],
  ['no token', (world) => world.useToken(undefined), /Set FASTLY_API_KEY/],
  [
    'a token for other services',
    (world) => world.useToken(world.fastly.addToken({ services: ['other'] })),
    /list of services/,
  ],
  ['a 429', (world) => onEverything(world).respond(429, { headers: { 'retry-after': '600' } }), /HTTP 429.*10 min/],
  ['a 503', (world) => onEverything(world).respond(503, { body: '<h1>Down</h1>' }), /HTTP 503/],
  ["a proxy's 404 page", (world) => onEverything(world).respond(404, { body: '<h1>Not found</h1>' }), /FASTLY_API_URL/],
  ['a login page', (world) => onEverything(world).respond(200, { body: '<h1>Sign in</h1>' }), /does not understand/],
  ['no answer', (world) => onEverything(world).hang(), /did not answer/],
  ['an empty state', (world) => Object.assign(world.states[0], { text: '' }), /empty/],
  [
    'a state that is cut off',
    (world) => Object.assign(world.states[0], { text: world.states[0].text.slice(0, 900) }),
    /cut off/,
  ],
  ['a state that vanished', (world) => world.states.pop(), /no longer there/],
  [
    'a state with a damaged value',
    (world) => world.editState((state) => Object.assign(state, { default_ttl: 'soon' })),
    /default_ttl is not a number/,
  ],
])('%s is unknown with its cause, and neither opens nor closes an episode', async (_, breakIt, cause) => {
  const world = await createWorld();
  world.account.change('shop', { http3: true });
  const before = await world.scan();
  breakIt(world);
  const after = await world.scan();

  expect(after).toMatchObject({ statuses: ['unknown'], verdicts: { health: 'unknown' }, lastGoodAt: before.checkedAt });
  expect(after.unknownReason).toMatch(cause);
  expect(after.episodes).toEqual(before.episodes);
  expect(after.observations.map(({ health }) => health)).toEqual(['drifted', 'unknown']);
});

test('one unreadable service or state leaves the others checked', async () => {
  const world = await createWorld();
  world.writeState(serviceResource(world.account, 'shop'), addService(world, 'blog'));
  world.states.push({ name: 'broken.tfstate', text: 'not json' });
  world.fastly.faults.on({ path: /^\/service\/blog\// }).respond(500);
  await world.scan();
  const { services, faults } = await world.engine.views.fleet();
  expect(services.map(({ name, verdicts }) => [name, verdicts.health])).toEqual([
    ['blog', 'unknown'],
    ['shop', 'in-sync'],
  ]);
  expect(faults).toMatchObject([{ scope: 'state', name: 'broken.tfstate' }]);
});

test('when a page of the service list fails, only the services behind it are unknown', async () => {
  const world = await createWorld();
  for (let n = 0; n < 1000; n++) world.account.createService({ name: `filler-${n}`, activate: false });
  world.writeState(serviceResource(world.account, 'shop'), addService(world, 'last'));
  expect((await world.scan('last')).statuses).toEqual(['in-sync']);

  world.fastly.faults.on({ path: /^\/service\?page=2/ }).respond(500);
  expect((await world.scan('last')).statuses).toEqual(['unknown']);
  expect((await world.view('shop')).statuses).toEqual(['in-sync']);
});

test("another account's token is not a mass deletion", async () => {
  const world = await createWorld();
  const resources = ['a', 'b'].map((id) => addService(world, id));
  world.writeState(resources);
  world.states[0].text = world.states[0].text.replace(/"id": ?"([ab])"/g, '"id": "elsewhere-$1"');
  const { statuses, unknownReason } = await world.scan('elsewhere-a');
  expect(statuses).toEqual(['unknown']);
  expect(unknownReason).toMatch(/right account/);
});

test('a service that Fastly says is deleted is missing', async () => {
  const world = await createWorld();
  world.account.deactivate('shop');
  world.account.deleteService('shop');
  expect(await world.scan()).toMatchObject({ statuses: ['missing'], verdicts: { health: 'down', serving: 'no' } });
});

test('a result that scans no longer renew stops being green, and the time without scans is a gap', async () => {
  const world = await createWorld();
  const { checkedAt } = await world.scan();
  world.clock.advance(3_600_000);
  expect((await world.view()).verdicts).toEqual({ matchesState: 'unknown', serving: 'unknown', health: 'unknown' });

  const { observations, now } = await world.scan();
  expect(observations).toMatchObject([{ to: checkedAt }, { from: now }]);
  const { slices } = await world.engine.views.timeline({ hours: 1 });
  expect([slices[48].read, slices.at(-1).read]).toEqual([0, 1]);
});

test('a read that lags behind an apply is unknown, not drift', async () => {
  const world = await createWorld();
  world.fastly.faults.staleReads(40_000);
  world.account.change('shop', { http3: true });
  world.writeState();
  expect(await world.scan()).toMatchObject({ statuses: ['unknown'], episodes: [] });
  expect((await world.scan()).statuses).toEqual(['in-sync']);
});

// What the configuration says about connections, ignores, standby services and secrets.
import { expect, test } from 'vitest';
import { createFastlySimulator } from '../../mocks/fastly/simulator.ts';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { createWorld, EAST, SHOP } from '../support/world.ts';

const withPolicy = (policy) => createWorld({ policy: { ...NO_POLICY, ...policy } });

test('an ignored path is counted, and is never drift and never repaired', async () => {
  const world = await withPolicy({
    ignores: [
      { service: 'sh*', path: ['director', '*', 'backends', EAST], reason: 'The controller owns it.' },
      { service: 'other', path: ['director'], reason: 'Not this service.' },
    ],
  });
  world.account.change('shop', { director: [{ name: 'pool', backends: ['static'] }] });
  const { paths, report } = await world.scan();
  expect(paths).toEqual(['removed director > pool > backends > west', 'added director > pool > backends > static']);
  expect(report.resources[0].ignored).toMatchObject([
    { reason: 'The controller owns it.', differences: [{ kind: 'removed' }] },
  ]);
  expect((await world.engine.views.fleet()).services[0].ignoredCount).toBe(1);

  await world.confirm(await world.prepare('add-members:pool'));
  expect(world.account.members('shop', 'pool')).not.toContain(EAST);
});

test('a standby service may be off, and activating it takes its name typed', async () => {
  const world = await withPolicy({ standby: ['shop'], labels: { production: ['prod*'], staging: ['stag*'] } });
  world.account.deactivate('shop');
  expect(await world.scan()).toMatchObject({
    episodes: [],
    verdicts: { serving: 'no', health: 'in-sync' },
    report: { labels: ['production'] },
  });
  const repair = await world.prepare('activate');
  await expect(world.confirm(repair)).rejects.toThrow(/name typed/);
  expect((await world.confirm(repair, { typedName: 'shop' })).status).toBe('succeeded');
});

test('a configured secret path is masked on both sides, also inside an element that only live has', async () => {
  const world = await withPolicy({ secrets: [{ path: ['header', '*', 'source'] }] });
  const header = (name) => ({ name, type: 'request', action: 'set', dst: 'http.Key', src: '"SECRET"' });
  world.account.change('shop', { header: [{ name: 'HSTS', src: '"SECRET"' }, header('new')] });
  const view = await world.scan();
  expect(view.paths).toEqual(['changed header > HSTS > source', 'added header > new']);
  expect(JSON.stringify(view)).not.toMatch(/SECRET|max-age/);
});

async function withTwoAccounts() {
  const world = await createWorld();
  const other = createFastlySimulator({ clock: world.clock });
  other.account.createService({ ...SHOP, id: 'blog', name: 'blog', domain: [{ name: 'blog.example.com' }] });
  world.states.push({ name: 'blog.tfstate', text: stateDocument([serviceResource(other.account, 'blog')]) });
  const connection = (name, { token }, more) => ({
    name,
    provider: 'fastly',
    environment: () => ({ FASTLY_API_KEY: token, FASTLY_API_URL: `https://${name}.invalid` }),
    ...more,
  });
  const fetch = (request) => (request.url.startsWith('https://main.') ? world.fastly : other).fetch(request);
  const connect = (...connections) => world.restart({ connections, transport: { fetch, clock: world.clock } });
  return { world, other, connection, connect };
}

test('each state is read with its own account, and each connection decides on repairs', async () => {
  const { world, other, connection, connect } = await withTwoAccounts();
  connect(
    connection('main', world.fastly),
    connection('side', other, { states: ['blog*'], allowRepairs: false, intervalMs: 5000 }),
  );
  await world.scan();
  expect((await world.engine.views.fleet()).services).toMatchObject([
    {
      name: 'blog',
      connection: 'side',
      verdicts: { health: 'in-sync' },
      readOnlyReason: expect.stringContaining('side'),
    },
    { name: 'shop', connection: 'main', verdicts: { health: 'in-sync' }, readOnlyReason: undefined },
  ]);
  expect(world.engine.views.sources().connections.map(({ intervalMs }) => intervalMs)).toEqual([5000, 30_000]);
});

test('a state that no connection covers is unknown, and is not tried against another account', async () => {
  const { world, connection, connect } = await withTwoAccounts();
  connect(connection('main', world.fastly, { states: ['prod*'] }));
  expect((await world.scan('blog')).unknownReason).toMatch(/No Fastly connection covers it/);
  expect(world.fastly.requests.all().filter(({ path }) => path.includes('blog'))).toEqual([]);
});

test('an account that hangs does not hold up another', async () => {
  const { world, other, connection, connect } = await withTwoAccounts();
  let release = () => {};
  const { fetch } = other;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  other.fetch = (request) => released.then(() => fetch(request));
  connect(connection('main', world.fastly), connection('side', other, { states: ['blog*'] }));
  const scan = world.engine.scanner.refresh();
  await expect.poll(async () => (await world.engine.views.fleet()).services.map(({ name }) => name)).toEqual(['shop']);
  release();
  await scan;
});

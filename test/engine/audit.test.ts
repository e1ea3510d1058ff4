import { expect, test } from 'vitest';
import { createApi } from '../../src/proxy/api.ts';
import { createWorld } from '../support/world.ts';

async function withEntries() {
  const world = await createWorld();
  world.account.deactivate('shop');
  await world.scan();
  const repair = await world.confirm(await world.prepare('activate'), { reason: '=Incident 7' });
  await world.prepare('activate').catch(() => undefined);
  world.clock.advance(1000);
  await world.engine.holds.place({ service: 'shop', path: [], reason: 'Sale', until: world.clock.now() + 1000 }, 'ben');
  const api = createApi({
    engine: () => world.engine,
    identify: () => ({ name: 'ana', role: 'viewer' }),
    logger: console,
  });
  const get = (path) => api.request(`/api/audit${path}`);
  const actions = async (query) => (await (await get(`?${query}`)).json()).entries.map(({ action }) => action);
  return { world, repair, get, actions };
}

test('the audit log is filtered by kind, actor, repair, words and time', async () => {
  const { world, repair, actions } = await withEntries();
  expect(await actions('kind=refusal')).toEqual(['repair.refused']);
  expect(await actions('actor=ben')).toEqual(['hold.placed']);
  expect(await actions(`repair=${repair.id}&kind=repair`)).toEqual([
    'repair.succeeded',
    'repair.confirmed',
    'repair.prepared',
  ]);
  expect(await actions('q=SHOP+incident')).toEqual(['repair.confirmed']);
  expect(await actions(`from=${world.clock.now()}`)).toEqual(['hold.placed']);
  expect(await actions('service=fastly:other')).toEqual([]);
});

test('the audit log is paged and exported with no entry lost or repeated', async () => {
  const { world, get } = await withEntries();
  for (let index = 0; index < 1100; index++)
    await world.store.audit.append({ at: 0, actor: 'cy', action: 'standby.set', service: 'fastly:shop', summary: '' });
  const positions = [];
  for (
    let page = { next: Number.MAX_SAFE_INTEGER, entries: [] };
    page.next;
    positions.push(...page.entries.map(({ position }) => position))
  )
    page = await (await get(`?before=${page.next}`)).json();
  const { entries } = await (await get('/export')).json();
  expect(entries.length).toBeGreaterThan(1100);
  expect(entries.map(({ position }) => position)).toEqual(entries.map((_, index) => index + 1));
  expect(positions.reverse()).toEqual(entries.map(({ position }) => position));
  expect(await (await get('/export?format=csv&q=incident')).text()).toMatch(
    /^"position",.*\r\n\d+,.*"shop",.*"'=Incident 7",.*\r\n$/,
  );
});

// The Configuration view has what the CDN serves, and never a value from state.
import { expect } from 'vitest';
import { MINUTE } from '../../src/core/time/clock.ts';
import { valueAt } from '../../src/core/value/value.ts';
import { withHistory } from '../support/history.ts';
import { onEveryCdn } from './contract.ts';
import { readLateRecords } from './past.ts';

const servedBy = (world, query?) => world.engine.views.served(world.service, query);

/** The resource that has the setting, found by changing it. */
async function drifted(world) {
  await world.scan();
  world.setting.set(42);
  const { report } = await world.scan();
  const { key, differences } = report.resources.find(({ differences }) => differences.length > 0);
  const [{ path, state, live }] = differences;
  const look = async () => {
    const { fields, marks, unknown } = (await servedBy(world)).resources.find((one) => one.key === key);
    const standings = marks.map(({ standing, difference }) => [standing, difference.state]);
    return { value: valueAt(fields, ...path), standings, unknown };
  };
  return { key, path, state, live, look };
}

onEveryCdn('a drifted, held or refreshed field has its live value, and is marked', async (createWorld) => {
  const world = await createWorld();
  const { state, live, look } = await drifted(world);
  expect(await look()).toEqual({ value: live, standings: [['drift', state]], unknown: [] });

  world.clock.advance(11 * MINUTE);
  const [episode] = (await world.scan()).episodes;
  await world.engine.holds.place({ episode: episode.id, reason: 'Sale', until: 'change' }, 'ana');
  await world.scan();
  expect(await look()).toMatchObject({ value: live, standings: [['held', state]] });

  world.writeState(world.resources());
  await world.scan();
  expect(await look()).toMatchObject({ value: live, standings: [['absorbed', state]] });
});

onEveryCdn('an ignored field has its live value', async (createWorld) => {
  const world = await createWorld();
  const { path, state, live, look } = await drifted(world);
  const ignores = [{ path, reason: 'Autoscaled' }];
  world.restart({ policy: { labels: {}, standby: [], secrets: [], trustedPushes: [], ignores } });
  await world.scan();
  expect(await look()).toMatchObject({ value: live, standings: [['ignored', state]] });
});

onEveryCdn('a value that only a failed apply wrote to state is not shown as served', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  world.failApply('never.example.com');
  await world.scan();
  const { resources } = await servedBy(world);
  expect(JSON.stringify(resources.map(({ fields }) => fields))).not.toContain('never.example.com');
  expect(JSON.stringify(resources.map(({ fields }) => fields))).toContain(world.origin.get());
});

onEveryCdn('what cannot be read is unknown, and returns with the next good read', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  const good = await servedBy(world);
  const recover = world.simulator.faults.on({}).respond(403);
  await world.scan();
  const { serving, resources } = await servedBy(world);
  expect(serving).toBe('unknown');
  expect(resources).not.toEqual([]);
  for (const { fields, unknown } of resources) expect([fields.entries, unknown[0].path]).toEqual([{}, []]);

  recover();
  world.clock.advance(30 * MINUTE);
  await world.scan();
  expect((await servedBy(world)).resources).toEqual(good.resources);
});

onEveryCdn('a service that is off, or whose scan is old, is not said to serve', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  expect(await servedBy(world)).toMatchObject({ serving: 'yes', isStale: false });
  world.clock.advance(600 * MINUTE);
  expect(await servedBy(world)).toMatchObject({ serving: 'unknown', isStale: true });
  world.switchOff();
  await world.scan();
  expect((await servedBy(world)).serving).toBe('no');
});

onEveryCdn('quiet scans store and send nothing, and a replica that never scanned has it all', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  const first = await servedBy(world);
  // A scan that wrote again would replace this.
  const key = `${world.service.provider}:${world.service.id}`;
  const parts = await world.store.served.get(key);
  await world.store.served.save(key, await world.store.served.hash(key), parts.slice(1));
  await world.scan();
  world.restart();
  await world.scan();
  expect(await world.store.served.get(key)).toEqual(parts.slice(1));
  expect((await servedBy(world, { known: first.edition })).resources).toBeUndefined();

  await world.store.served.save(key, await world.store.served.hash(key), parts);
  world.restart();
  world.simulator.faults.on({}).respond(500);
  expect((await servedBy(world)).resources).toEqual(first.resources);
  expect(JSON.stringify((await world.view()).report)).not.toContain('"table"');
});

onEveryCdn('a path that becomes secret is masked, in what is served and in its history', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  world.origin.set('hidden.example.com');
  const { report } = await world.scan();
  const { key, differences } = report.resources.find(({ differences }) => differences.length > 0);
  const shown = async () =>
    JSON.stringify([
      await servedBy(world),
      await world.engine.history.field(world.service, { resource: key, path: [] }),
    ]);
  expect(await shown()).toContain('hidden.example.com');

  const secrets = differences.map(({ path }) => ({ path }));
  world.restart({ policy: { labels: {}, standby: [], ignores: [], trustedPushes: [], secrets } });
  await world.scan();
  expect(await shown()).not.toContain('hidden.example.com');
});

onEveryCdn("a field's history has each value in turn, with who set it", async (createWorld) => {
  const world = withHistory(await createWorld());
  await world.watch();
  world.clock.advance(MINUTE);
  const { key, path, state, live } = await drifted(world);
  await readLateRecords(world);
  world.after(MINUTE, () => world.setting.set(43));
  const { differences } = await world.scan();
  await readLateRecords(world);
  world.after(MINUTE, () => world.origin.set('other.example.com'));
  await readLateRecords(world);

  const { changes } = await world.engine.history.field(world.service, { resource: key, path });
  expect(changes.map((change) => change.differences.map((one) => [one.state, one.live]))).toEqual([
    [[live, differences[0].live]],
    [[state, live]],
  ]);
  for (const change of changes) expect(change).toMatchObject({ side: 'live', by: expect.any(String) });
});

onEveryCdn("an apply that no scan saw under way is in a field's history, once for each side", async (createWorld) => {
  const world = withHistory(await createWorld());
  const { key, path, live } = await drifted(world);
  world.writeState(world.resources());
  await world.watch();
  const at = world.after(MINUTE, () => world.setting.set(50));
  world.writeState(world.resources());
  await readLateRecords(world);

  const { changes } = await world.engine.history.field(world.service, { resource: key, path });
  const latest = changes.filter((change) => change.at >= at - 1000);
  expect(latest.map(({ side, differences }) => [side, differences[0].state]).sort()).toEqual([
    ['live', live],
    ['state', live],
  ]);
});

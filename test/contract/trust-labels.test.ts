// A state can only add caution.
import { expect } from 'vitest';
import { onEveryCdn } from './contract.ts';
import { createTrustWorld } from './trust.ts';

onEveryCdn('a service keeps the labels of a state that it left, until an admin forgets that', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  await world.scan();
  world.original.text = world.edited({ resources: [], serial: 99 });
  world.list('staging.tfstate', world.unrelated());
  await world.scan();
  world.restart();
  world.origin.set('other.example.com');

  expect(await world.prepareAs('operator')).toMatchObject({ needsApproval: true });
  expect((await world.view()).report.labels).toEqual(['production', 'staging']);
  expect(await world.isSeenBy('staging-operator')).toBe(false);
  expect(await world.isSeenBy('production-operator')).toBe(false);
  expect(await world.isSeenBy('staging-operator', 'production-operator')).toBe(true);
  expect(world.engine.views.sources().formerStates).toMatchObject([
    {
      name: 'prod.tfstate',
      labels: ['production'],
      services: expect.arrayContaining([world.name]),
      adminOnlyReason: expect.stringContaining('only an admin'),
    },
  ]);

  await expect(world.forget('prod.tfstate', 'operator')).rejects.toThrow(/^403 .*admin/);
  await world.forget('prod.tfstate');
  world.restart();
  expect((await world.prepareAs('staging-operator')).needsApproval).toBeUndefined();
  expect(world.engine.views.sources().formerStates).toEqual([]);
  expect((await world.engine.views.audit()).entries).toContainEqual(
    expect.objectContaining({ action: 'state.forgotten', actor: 'ada', reason: 'It moved' }),
  );
});

onEveryCdn('taking a source out of the configuration takes no label away', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  await world.scan();
  const handle = { name: 'backup', version: '1', lock: { status: 'free' }, read: async () => Buffer.from(world.good) };
  world.restart({ sources: [{ name: 'backups', list: async () => [handle] }] });
  expect(await world.scan()).toMatchObject({ report: { labels: ['production'] }, verdicts: { health: 'in-sync' } });
});

onEveryCdn('a labelled copy lets nobody in to a service whose own state has no label', async (createWorld) => {
  const world = await createTrustWorld(createWorld, { labels: { staging: ['staging*'] } });
  await world.scan();
  world.list('staging.tfstate');
  await world.scan();
  expect(await world.isSeenBy('staging-operator')).toBe(false);
  expect(await world.isSeenBy('viewer')).toBe(true);
});

onEveryCdn('a role must cover both labels of one state, whatever is asked for', async (createWorld) => {
  const world = await createTrustWorld(createWorld, { labels: { production: ['prod*'], staging: ['*.tfstate'] } });
  world.switchOff();
  const { episodes, offers } = await world.scan();
  await world.engine.holds.place(
    { service: world.name, path: [], reason: 'Move', until: world.clock.now() + 9e6 },
    'a',
  );
  const sam = await world.signIn('sam', 'staging-operator');

  for (const path of ['/fleet', '/episodes', '/audit', '/audit/export', '/holds'])
    expect(await (await sam.send('GET', `/api${path}`)).text(), path).not.toContain(world.name);
  for (const [path, body] of [
    ['/repairs', { service: world.service, offer: offers[0] }],
    ['/holds', { service: world.name, path: [], reason: 'Quiet', until: 'change' }],
    [`${world.servicePath}/standby`, { isStandby: true, reason: 'Quiet' }],
    [`/episodes/${episodes[0].id}/accept`, { reason: 'Fine' }],
    ['/states/forget', { name: 'prod.tfstate', reason: 'Mine' }],
  ])
    await expect(sam.call(path, body), path).rejects.toThrow('403');
  expect(await world.isSeenBy('staging-operator', 'production-operator')).toBe(true);
});

onEveryCdn("a limited role's hold on a name stays with the service that had the name", async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  await world.scan();
  const pat = await world.signIn('pat', 'production-operator');
  const hold = await pat.call('/holds', {
    service: world.name,
    path: [],
    reason: 'Move',
    until: world.clock.now() + 9e6,
  });
  expect(hold.service).toBe(`${world.service.provider}:${world.service.id}`);
});

onEveryCdn("a service that left production's state still reaches production's pager", async (createWorld) => {
  const world = await createTrustWorld(createWorld, {}, { labels: ['production'] });
  await world.scan();
  world.original.name = 'staging.tfstate';
  await world.scan();
  world.restart();
  world.switchOff();
  await world.scan();
  expect(world.pages()).toEqual(['trigger']);
});

onEveryCdn("an unlabelled backup does not lock production's operators out", async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  world.list('backup.tfstate');
  await world.scan();
  expect(await world.isSeenBy('production-operator')).toBe(true);
});

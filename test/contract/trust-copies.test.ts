// A copy of a state does not stand in for it, and a real move is no news.
// @module-tag long
import { expect } from 'vitest';
import { onEveryCdn } from './contract.ts';
import { createTrustWorld } from './trust.ts';

const LOSSES = {
  'is deleted': (world) => world.unlist('prod.tfstate'),
  'is truncated': (world) => Object.assign(world.original, { text: '' }),
  'is emptied': (world) => Object.assign(world.original, { text: world.edited({ resources: [], serial: 99 }) }),
  'goes back': (world) => Object.assign(world.original, { text: world.edited({ serial: 0 }) }),
};

const COPIES = {
  'a backup': async (world) => {
    await world.scan();
    world.list('backup/prod.tfstate');
  },
  'a backup that was there from the start': (world) => world.list('backup/prod.tfstate'),
  'a dropped copy': (world) => world.push('copy.tfstate'),
};

for (const [loss, lose] of Object.entries(LOSSES)) {
  for (const [copy, addCopy] of Object.entries(COPIES)) {
    onEveryCdn(`a state that ${loss} beside ${copy} leaves its service unknown`, async (createWorld) => {
      const world = await createTrustWorld(createWorld);
      await addCopy(world);
      await world.scan();
      lose(world);
      await world.scan();
      world.restart();
      expect(await world.scan()).toMatchObject({
        verdicts: { matchesState: 'unknown', serving: 'yes' },
        unknownReason: expect.stringContaining('prod.tfstate'),
        report: { labels: ['production'] },
      });
      expect((await world.engine.views.fleet()).faults).toMatchObject([{ name: 'prod.tfstate' }]);

      world.states = [...world.states.filter((state) => state !== world.original), world.original];
      world.original.text = world.good;
      expect((await world.scan()).verdicts.matchesState).toBe('yes');
      expect(world.pages()).toEqual([]);
    });
  }
}

for (const [loss, lose] of Object.entries(LOSSES))
  onEveryCdn(`a service whose state ${loss} is still found by its name`, async (createWorld) => {
    const world = await createTrustWorld(createWorld);
    await world.scan();
    lose(world);
    await world.scan();
    world.restart();
    expect(await world.engine.scanner.find(world.name)).toMatchObject([{ id: world.service.id }]);
  });

onEveryCdn('a copy takes over once an admin forgets the state that vanished', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  await COPIES['a backup'](world);
  await world.scan();
  world.unlist('prod.tfstate');
  await world.scan();
  const forgetAs = async (group) =>
    (await world.signIn('ada', group)).call('/states/accept', { name: 'prod.tfstate', reason: 'It moved' });

  await expect(forgetAs('operator')).rejects.toThrow('403');
  await forgetAs('admin');
  await world.engine.idle();
  expect(await world.scan()).toMatchObject({ verdicts: { health: 'in-sync' }, report: { labels: [] } });
});

onEveryCdn('an older backup that appears as a state vanishes is no move', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  await world.scan();
  world.states = [{ name: 'backup.tfstate', text: world.edited({ serial: 0 }) }];
  expect((await world.scan()).verdicts.matchesState).toBe('unknown');
});

onEveryCdn('a backup that came first does not stand in for a later revision of it', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  world.states = [{ name: 'backup.tfstate', text: world.good }];
  await world.scan();
  world.list('prod.tfstate', world.edited({ serial: 99 }));
  await world.scan();
  world.unlist('prod.tfstate');
  expect((await world.scan()).unknownReason).toMatch(/prod.tfstate.*no longer there/);
});

onEveryCdn('a state that is renamed is still compared before its backup', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  await COPIES['a backup'](world);
  await world.scan();
  world.original.name = 'renamed.tfstate';
  for (const _ of ['before', 'after a restart']) {
    expect((await world.scan()).report.resources[0].stateName).toBe('renamed.tfstate');
    world.restart();
  }
});

for (const [copy, addCopy] of Object.entries(COPIES)) {
  onEveryCdn(`a store of format 5 knows what a state held beside ${copy}`, async (createWorld) => {
    const world = await createTrustWorld(createWorld);
    await addCopy(world);
    await world.scan();
    for (const record of (await world.store.states.all()).values())
      await world.store.states.save({ ...record, holdings: undefined });
    world.unlist('prod.tfstate');
    world.restart();
    expect(await world.scan()).toMatchObject({
      verdicts: { matchesState: 'unknown' },
      report: { labels: ['production'] },
    });
  });
}

const MOVES = {
  'a renamed file': (world) => Object.assign(world.original, { name: 'moved.tfstate' }),
  '`state mv` that is seen half way': async (world) => {
    world.list('moved.tfstate', world.unrelated());
    await world.scan();
    LOSSES['is emptied'](world);
  },
  'a new backend that has been applied to since': async (world) => {
    world.list('moved.tfstate', world.edited({ serial: 99 }));
    await world.scan();
    world.unlist('prod.tfstate');
  },
  'a backup that comes and goes': async (world) => {
    world.list('backup.tfstate');
    await world.scan();
    world.unlist('backup.tfstate');
  },
};

for (const [name, move] of Object.entries(MOVES)) {
  onEveryCdn(`${name} raises nothing, and the label stays`, async (createWorld) => {
    const world = await createTrustWorld(createWorld);
    await world.scan();
    await move(world);
    for (const _ of ['before', 'after a restart']) {
      expect(await world.scan()).toMatchObject({ verdicts: { health: 'in-sync' }, report: { labels: ['production'] } });
      expect([(await world.engine.views.fleet()).faults, world.pages()]).toEqual([[], []]);
      world.restart();
    }
  });
}

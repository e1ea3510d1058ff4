import { expect } from 'vitest';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';

onEveryCdn('an untouched service shows nothing, and one edit is one difference', async (createWorld) => {
  const world = await createWorld();
  expect(await world.scan()).toMatchObject({ paths: [], episodes: [], verdicts: { health: 'in-sync' } });

  world.origin.set('other.example.com');
  expect((await world.scan()).differences).toMatchObject([{ path: world.origin.path, live: world.origin.get() }]);

  world.setting.set(42);
  expect((await world.scan()).differences).toContainEqual(
    expect.objectContaining({ path: world.setting.path, live: world.setting.get() }),
  );
});

onEveryCdn('a service that is switched off is down, and pages', async (createWorld) => {
  const world = withChannels(await createWorld());
  await world.scan();
  expect(world.pages()).toEqual([]);

  world.switchOff();
  expect(world.isServing()).toBe(false);
  expect((await world.scan()).verdicts).toMatchObject({ serving: 'no', health: 'down' });
  expect(world.pages()).toEqual(['trigger']);
});

import { expect, test } from 'vitest';
import { frontDoor } from './cdns/front-door.ts';

test('a list that leaves out what exists makes it unknown, and not deleted', async () => {
  const world = await frontDoor.createWorld();
  await world.scan();
  world.simulator.faults.on({ path: /\/origins\?/ }).respond(200, { body: { value: [] } });

  const view = await world.scan();

  expect(view.verdicts.health).toBe('unknown');
  expect(view.episodes).toEqual([]);
});

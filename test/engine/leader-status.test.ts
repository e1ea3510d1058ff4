import { expect, test } from 'vitest';
import { createWorld } from '../support/world.ts';

test('a replica that does not scan shows the scans and the states of the one that does', async () => {
  const world = await createWorld();
  const leader = world.engine;
  world.restart();
  const follower = world.engine;
  world.writeState();

  for (const _scan of ['first', 'unchanged']) {
    world.clock.advance(30_000);
    await leader.scanner.refresh();
    await leader.leaderStatus.post();
    await follower.leaderStatus.read();
    // Reading again, with nothing new, loses nothing.
    await follower.leaderStatus.read();

    const { scan } = await follower.views.fleet();
    expect(scan.finishedAt).toBe(world.clock.now());
    expect(scan).toEqual((await leader.views.fleet()).scan);
    expect(follower.leaderStatus.stateSet.states.map(({ name }) => name)).toEqual(['prod.tfstate']);
  }
});

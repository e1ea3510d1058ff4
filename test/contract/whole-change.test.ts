import { expect } from 'vitest';
import { DAY } from '../../src/core/time/clock.ts';
import { onEveryCdn } from './contract.ts';

const openIn = ({ episodes }) => episodes.filter(({ endedAt }) => endedAt === undefined);
const idsIn = (view) => openIn(view).map(({ id }) => id);
const logged = async ({ engine }, wanted) =>
  (await engine.views.audit()).entries.filter(({ action }) => action === wanted);

async function twoEdits(createWorld) {
  const world = await createWorld();
  await world.scan();
  world.origin.set('hotfix.example.com');
  world.setting.set(42);
  return { world, view: await world.scan() };
}

onEveryCdn('one hold covers the problems that it names, and no later one', async (createWorld) => {
  const { world, view } = await twoEdits(createWorld);
  const episodes = idsIn(view);
  expect(episodes.length).toBeGreaterThan(1);

  const hold = await world.engine.holds.place({ episodes, reason: 'INC-1', until: world.clock.now() + DAY }, 'ben');
  world.switchOff();
  const open = openIn(await world.scan());

  expect(
    open
      .filter((one) => one.hold === hold.id)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(episodes.sort());
  expect(open.filter(({ severity, hold }) => severity === 'critical' && !hold)).not.toEqual([]);
  expect(await logged(world, 'hold.placed')).toMatchObject([{ reason: 'INC-1' }]);
});

onEveryCdn('a hold on several problems is refused whole if one is held or unknown', async (createWorld) => {
  const { world, view } = await twoEdits(createWorld);
  const [first, ...rest] = idsIn(view);
  const place = (episodes) => world.engine.holds.place({ episodes, reason: 'INC-1', until: 'change' }, 'ben');

  await expect(place([first, 'no-such-id'])).rejects.toThrow('no such problem');
  await place([first]);
  await expect(place([...rest, first])).rejects.toThrow('covers some of these already');

  expect((await world.scan()).holds).toHaveLength(1);
});

onEveryCdn('several problems are accepted with one reason, or none is', async (createWorld) => {
  const { world } = await twoEdits(createWorld);
  world.writeState(world.resources());
  const hidden = idsIn(await world.scan());
  expect(hidden.length).toBeGreaterThan(1);
  world.switchOff();
  const all = idsIn(await world.scan());

  await expect(world.engine.holds.accept(all, 'Meant', 'ben')).rejects.toThrow('Nothing was accepted');
  expect(idsIn(await world.scan())).toEqual(all);

  await world.engine.holds.accept(hidden, 'Meant', 'ben');
  expect(idsIn(await world.scan())).toEqual(all.filter((id) => !hidden.includes(id)));
  expect(await logged(world, 'episode.accepted')).toMatchObject([{ reason: 'Meant' }]);
});

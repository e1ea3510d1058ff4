// What a repair says of itself once it is over.
import { expect } from 'vitest';
import { offersUndo } from '../../src/core/repair/effect.ts';
import { runToEnd } from '../support/repairs.ts';
import { onEveryCdn } from './contract.ts';
import { restore } from './repairing.ts';

async function prepared(createWorld) {
  const world = await createWorld();
  const original = world.setting.get();
  world.setting.set(30);
  await world.scan();
  return { world, original, repair: await restore(world, world.setting.path) };
}

onEveryCdn('a repair that is out of date shows the value that moved', async (createWorld) => {
  const { world, repair } = await prepared(createWorld);
  world.setting.set(40);
  const { status, moved } = await world.confirm(repair);
  expect(status).toBe('lapsed');
  expect(moved.filter(({ before }) => before.includes('30'))).toMatchObject([{ after: expect.stringContaining('40') }]);
});

onEveryCdn('a repair that is out of date says that its value was put right', async (createWorld) => {
  const { world, original, repair } = await prepared(createWorld);
  world.setting.set(original);
  const { moved } = await world.confirm(repair);
  expect(moved.filter(({ before }) => before.includes('30'))).toMatchObject([{ after: 'no longer differs' }]);
});

onEveryCdn('a dry run is logged as a preview', async (createWorld) => {
  const { world, repair } = await prepared(createWorld);
  await world.engine.repairs.cancel(repair.id, 'ana');
  expect((await world.engine.views.audit()).entries[0]).toMatchObject({
    action: 'repair.cancelled',
    dismissal: 'previewed',
  });
});

onEveryCdn('an undo is offered exactly where one can be prepared', async (createWorld) => {
  const { world, repair } = await prepared(createWorld);
  const expectTruthful = async (done) => {
    expect(done.status).toBe('succeeded');
    const isPossible = await world.engine.repairs.prepareUndo(done.id, 'ana').then(
      ({ blocker }) => !blocker,
      () => false,
    );
    expect(offersUndo(done)).toBe(isPossible);
    return isPossible;
  };
  const prepare = (offer) => world.engine.repairs.prepare({ service: world.service, offer }, 'ana');

  for (const { id } of repair.plan.alternatives.filter(({ id }) => id.endsWith('-draft')))
    expect(await expectTruthful(await runToEnd(world, await prepare(id)))).toBe(false);
  expect(await expectTruthful(await runToEnd(world, await restore(world, world.setting.path)))).toBe(true);
  world.switchOff();
  const { report } = await world.scan();
  await expectTruthful(await runToEnd(world, await prepare(report.offers[0].id)));
});

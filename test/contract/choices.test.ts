// A finding that may be a choice is info while it has always been so and state agrees.
import { expect } from 'vitest';
import { check } from '../../src/engine/scan/check.ts';
import { LOGS_ONLY, shieldFindings, UNCOVERED, withShield } from '../support/family.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';

async function shielded(createWorld) {
  const world = withShield(withChannels(await createWorld()));
  return Object.assign(world, { found: async (id) => shieldFindings((await world.scan(id)).report) });
}

const accept = (world, { id }) => world.engine.holds.accept(id, 'Meant', 'ana');

onEveryCdn('what was always so is info, through restarts and failed reads', async (createWorld) => {
  const world = await shielded(createWorld);
  const { shield } = world;
  shield.faults = [UNCOVERED];
  shield.apply('edge', { mode: 'log' });
  const { report, episodes } = await world.scan('edge');
  expect([report.resources[0].findings, episodes]).toMatchObject([
    [{ severity: 'info', message: expect.stringContaining('since Driftline first checked') }],
    [],
  ]);
  world.messages();
  shield.refuse();
  await world.scan();
  world.restart();
  shield.recover();
  expect([await world.found(), await world.found('edge')]).toEqual([{ [UNCOVERED]: 'info' }, { [LOGS_ONLY]: 'info' }]);
  expect(world.messages()).toEqual([]);
});

onEveryCdn('a check that could not read is not a good one', async (createWorld) => {
  const world = await shielded(createWorld);
  const { shield } = world;
  shield.faults = [UNCOVERED];
  shield.apply('edge', { mode: 'log' });
  shield.refuse();
  await world.scan();
  await world.scan();
  shield.recover();
  expect([await world.found(), await world.found('edge')]).toEqual([{ [UNCOVERED]: 'info' }, { [LOGS_ONLY]: 'info' }]);
});

onEveryCdn('what became so keeps its severity, after a refresh and a restart too', async (createWorld) => {
  const world = await shielded(createWorld);
  const { shield } = world;
  shield.apply('edge');
  await world.scan();
  shield.refuse();
  await world.scan();
  shield.recover();
  shield.faults = [UNCOVERED];
  shield.firewalls.edge.mode = 'log';
  const raised = [{ [UNCOVERED]: 'high' }, { [LOGS_ONLY]: 'high' }];
  expect([await world.found(), await world.found('edge')]).toEqual(raised);
  shield.refresh();
  world.restart();
  expect([await world.found(), await world.found('edge')]).toEqual(raised);
});

onEveryCdn('what differs from state at its first check is no choice, nor once state has it', async (createWorld) => {
  const world = await shielded(createWorld);
  world.shield.apply('edge');
  world.shield.firewalls.edge.mode = 'log';
  expect(await world.found('edge')).toEqual({ [LOGS_ONLY]: 'high' });
  world.shield.refresh();
  expect(await world.found('edge')).toEqual({ [LOGS_ONLY]: 'high' });
});

onEveryCdn('a choice that was given up is none when it returns, and can be accepted', async (createWorld) => {
  const world = await shielded(createWorld);
  const { shield } = world;
  for (const faults of [[UNCOVERED], [], [UNCOVERED]]) {
    shield.faults = faults;
    await world.scan();
  }
  const { episodes } = await world.view();
  expect(episodes).toMatchObject([{ severity: 'high' }]);
  await accept(world, episodes[0]);
  shield.refuse();
  await world.scan();
  shield.recover();
  expect([await world.found(), (await world.view()).outcomes]).toEqual([{}, ['accepted']]);
});

onEveryCdn('in check, state decides', async (createWorld) => {
  const world = await shielded(createWorld);
  const { shield } = world;
  shield.faults = [UNCOVERED];
  shield.apply('meant', { mode: 'log' });
  shield.apply('drifted');
  shield.firewalls.drifted.mode = 'log';
  shield.firewalls.meant.limit = 9;
  const { services } = await check(world.options, () => true);
  expect(Object.fromEntries(services.map((one) => [one.id, shieldFindings(one)]))).toMatchObject({
    meant: { [LOGS_ONLY]: 'info' },
    drifted: { [LOGS_ONLY]: 'high' },
    [world.service.id]: { [UNCOVERED]: 'info' },
  });
});

// A family that hangs, throttles or refuses delays and spoils nothing else.
import { expect, test } from 'vitest';
import { verdictsOf } from '../../src/core/diff/verdict.ts';
import { MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { runDoctor } from '../../src/engine/doctor/doctor.ts';
import { check } from '../../src/engine/scan/check.ts';
import { fastly } from '../contract/cdns/fastly.ts';
import { withChannels } from '../contract/channels.ts';
import { onEveryCdn } from '../contract/contract.ts';
import { createWatchedWorld } from '../contract/watching.ts';
import { GRANT, REVOKED, shieldFindings, withShield } from '../support/family.ts';

const FIREWALLS = 40;

const BAD_DAYS = {
  hangs: (shield) => shield.hang(),
  refuses: (shield) => shield.refuse(),
  throttles(shield) {
    shield.interfere = () => Response.json({}, { status: 429, headers: { 'retry-after': '20' } });
  },
};

/** On its own timers. The firewalls come first in its state. */
async function watched(createWorld, firewalls = FIREWALLS) {
  const world = withShield(await createWatchedWorld(createWorld));
  for (let index = 0; index < firewalls; index++) world.shield.apply(`edge-${index}`);
  return world;
}

const reasonsIn = ({ resources }) => resources.flatMap(({ notCompared }) => notCompared.map(({ reason }) => reason));

for (const [day, begin] of Object.entries(BAD_DAYS)) {
  onEveryCdn(`a service has its verdict at once while a family ${day}`, async (createWorld) => {
    const world = await watched(createWorld);
    begin(world.shield);
    world.origin.set('moved.example.com');
    world.start();
    await world.pass(3 * SECOND);
    const { report } = await world.view();
    expect(verdictsOf(report)).toMatchObject({ matchesState: 'no', serving: 'yes' });
    expect(reasonsIn(report)).toContainEqual(expect.stringMatching(/^Not checked: what Shield knows/));
  });

  test(`check ends within a minute while a family ${day}, and only that family is unknown`, async () => {
    const world = await watched(fastly.createWorld);
    begin(world.shield);
    const services = [];
    void check(world.options, () => true).then((result) => services.push(...result.services));
    await world.pass(MINUTE);
    const healths = services.map((report) => verdictsOf(report).health).sort();
    expect(healths).toEqual(['in-sync', ...Array(FIREWALLS).fill('unknown')]);
  });

  test(`the heartbeat goes on while a family ${day}, and the family recovers by itself`, async () => {
    const world = await watched(fastly.createWorld, 12);
    begin(world.shield);
    world.start();
    await world.pass(2 * MINUTE);
    world.received.heartbeat.length = 0;
    await world.pass(2 * MINUTE);
    expect(world.received.heartbeat.length).toBeGreaterThan(1);
    expect(verdictsOf((await world.view('edge-11')).report)).toMatchObject({ serving: 'not-applicable' });
    world.shield.recover();
    await world.pass(2 * MINUTE);
    expect([(await world.view('edge-11')).statuses, reasonsIn((await world.view()).report)]).toEqual([['in-sync'], []]);
  });
}

test('what was refused is asked for again once a minute in all, and at once on a refresh', async () => {
  const world = await watched(fastly.createWorld);
  const { shield } = world;
  shield.refuse();
  world.start();
  await world.pass(5 * MINUTE + SECOND);
  expect(shield.calls).toBeLessThanOrEqual(FIREWALLS + 1 + 5);
  expect((await world.view('edge-7')).report.resources[0].reason).toContain(GRANT);
  shield.recover();
  void world.engine.scanner.refresh();
  await world.pass(2 * SECOND);
  expect((await world.view('edge-7')).statuses).toEqual(['in-sync']);
});

test('a grant that covers only some objects spoils no others', async () => {
  const world = await watched(fastly.createWorld);
  world.shield.interfere = ({ url }) => (url.endsWith('edge-39') ? undefined : Response.json({}, { status: 403 }));
  world.start();
  await world.pass(3 * SECOND);
  expect((await world.view('edge-39')).statuses).toEqual(['in-sync']);
});

test('a check that is always slow shows what it found at the next scan', async () => {
  const world = await watched(fastly.createWorld, 0);
  world.shield.interfere = () => world.clock.sleep(5 * SECOND).then(() => Response.json([REVOKED]));
  world.start();
  await world.pass(20 * SECOND);
  const { report } = await world.view();
  expect([shieldFindings(report), reasonsIn(report)]).toEqual([{ [REVOKED]: 'high' }, []]);
});

test('a check costs no call for each service, although every one has its finding or has drifted', async () => {
  const world = withShield(withChannels(await fastly.createWorld()));
  const { shield, simulator } = world;
  const more = world.addServices(30);
  shield.refresh([...world.resources(), ...more.resources]);
  const callsOfCheck = async () => {
    const before = [simulator.requests.all().length, shield.calls];
    await check(world.options, () => true);
    return [simulator.requests.all().length - before[0], shield.calls - before[1]];
  };
  const [quiet] = await callsOfCheck();
  shield.faults = [REVOKED];
  expect(await callsOfCheck()).toEqual([quiet, 1]);
  more.changeAll();
  expect((await callsOfCheck())[1]).toBe(1);
});

onEveryCdn('a check that fails ends no finding, and hides no change of a field', async (createWorld) => {
  const world = withShield(withChannels(await createWorld()));
  world.shield.faults = [REVOKED];
  await world.scan();
  world.setting.set(40);
  await world.scan();
  world.shield.refuse();
  world.writeState(world.resources());
  world.clock.advance(11 * MINUTE);
  const { report, outcomes } = await world.scan();
  expect([shieldFindings(report), outcomes]).toEqual([{ [REVOKED]: 'high' }, ['open', 'open']]);
  expect(reasonsIn(report)).toContainEqual(expect.stringContaining(GRANT));
});

onEveryCdn('doctor names the grant: a warning for a check, and a failure for a state', async (createWorld) => {
  const world = withShield(withChannels(await createWorld()));
  const naming = async () =>
    (await runDoctor(world.options)).subjects
      .flatMap(({ checks }) => checks)
      .flatMap(({ status, message }) => (message.includes(GRANT) ? status : []));
  expect(await naming()).toEqual([]);
  world.shield.refuse();
  expect(await naming()).toEqual(['warning']);
  world.shield.apply('edge');
  expect((await naming()).sort()).toEqual(['failed', 'warning']);
});

test("a family's calls count in its connection's metrics", async () => {
  const world = withShield(withChannels(await fastly.createWorld()));
  world.shield.apply('edge');
  await world.scan();
  await world.engine.idle();
  const [{ meter }] = (await world.engine.views.metrics()).connections;
  expect([world.shield.calls, meter.calls.read]).toEqual([2, world.simulator.requests.all().length + 2]);
});

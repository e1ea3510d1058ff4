// The machine's clock is wrong for a while. The CDN's is right, and so is the count of time that has passed.
// @module-tag long
import { expect } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { SteadyClock } from '../../src/core/time/steady-clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';

const ADA = { name: 'ada', role: 'admin', person: 'ada', credential: { id: 'a', kind: 'session' } };
const POLICY = { ...NO_POLICY, labels: { production: ['*'] }, approvalLabels: ['production'] };

async function onMachine(createWorld) {
  const world = withChannels(await createWorld({ policy: POLICY }));
  const machine = { wrongBy: 0, slept: 0, isReceiverDown: false, clock: undefined };
  const fetch = async (request) => {
    if (!request.url.includes('receiver.invalid')) return world.simulator.fetch(request);
    if (machine.isReceiverDown) return new Response(null, { status: 500 });
    if (request.url.endsWith('/webhook')) world.received.webhook.push(await request.json());
    return new Response(null, { status: 202 });
  };
  const newEngine = () => world.restart({ transport: { fetch, clock: machine.clock, timeoutMs: 500 } });
  Object.assign(world, {
    machine,
    newEngine,
    /** As `serve` starts. */
    async boot() {
      machine.clock = new SteadyClock({
        now: () => world.clock.now() + machine.wrongBy,
        elapsed: () => world.clock.now() - machine.slept,
        sleep: async (ms) => {
          world.clock.advance(ms);
          if (world.clock.now() >= machine.rightAt) machine.wrongBy = 0;
        },
      });
      const lastUsedAt = await world.store.lastUsedAt();
      if (lastUsedAt) machine.clock.resumeFrom(lastUsedAt);
      await machine.clock.settled();
      newEngine();
    },
    jump: (wrongBy, forMs = Infinity) => Object.assign(machine, { wrongBy, rightAt: world.clock.now() + forMs }),
    /** What the timers do, this much later. */
    async turn(afterMs = 0) {
      // Scans never pause for long enough to go stale.
      if (afterMs > MINUTE) await world.turn(afterMs - MINUTE);
      world.clock.advance(Math.min(afterMs, MINUTE));
      for (const connection of world.engine.views.connections().keys())
        await world.engine.perform({ queue: 'scans', connection });
      await world.engine.notifier.tick();
      return world.view();
    },
  });
  await world.boot();
  return world;
}

/** Gives the world one of each thing that time can end, and answers with a way to see what is left of them. */
async function withMuchToLose(world) {
  const { store, machine } = world;
  await world.turn();
  const original = world.setting.get();
  world.setting.set(42);
  await world.turn(MINUTE);
  world.setting.set(original);
  await world.turn(MINUTE);

  machine.isReceiverDown = true;
  world.origin.set('other.example.com');
  await world.turn(MINUTE);
  await world.turn(15 * MINUTE);
  const { offers } = await world.turn(MINUTE);
  const { holds, repairs, access } = world.engine;
  const until = world.clock.now() + DAY;
  await holds.place({ service: world.name, path: world.setting.path, reason: 'Load test', until }, 'ada');
  const { id, fingerprint } = await repairs.prepare({ service: world.service, offer: offers[0] }, 'ada');
  await repairs.confirm(id, { fingerprint, stepsDone: 0, typedName: world.name }, ADA);
  const token = await access.issueToken({ name: 'ci', role: 'viewer', days: 1 }, ADA);
  const session = await access.openSession({ name: 'ben' }, 12 * HOUR, 'here');
  return {
    token,
    left: async () => ({
      history: (await store.episodes.since(0)).some(({ endedAt }) => endedAt),
      hold: (await store.holds.inForce()).length === 1,
      request: (await store.repairs.get(id))?.status === 'requested',
      credentials:
        (await store.credentials.inForce(0)).filter(({ id }) => [token.id, session.id].includes(id)).length === 2,
      message: (await store.outbox.waiting('webhook')).some(({ message }) => message.type === 'approval-requested'),
    }),
  };
}

const ALL = { history: true, hold: true, request: true, credentials: true, message: true };
const NONE = { history: false, hold: false, request: false, credentials: false, message: false };

for (const days of [500, -500])
  for (const when of ['while it runs', 'as it starts'])
    onEveryCdn(`a clock that is ${days} days off for 3 s ${when} leaves no trace`, async (createWorld) => {
      const world = await onMachine(createWorld);
      const { left, token } = await withMuchToLose(world);
      const audit = await world.auditActions();
      expect(await left()).toEqual(ALL);

      world.jump(days * DAY, 3 * SECOND);
      await (when === 'as it starts' ? world.boot() : world.engine.scanner.refresh());
      await world.engine.notifier.tick();
      await world.turn();
      await world.machine.clock.settled();
      expect(world.machine.wrongBy).toBe(0);
      expect(await left()).toEqual(ALL);
      expect(await world.auditActions()).toEqual(audit);
      expect(await world.engine.access.find(token.secret)).toBeDefined();
      for (const { from, to } of await world.store.observations.since(-Infinity))
        expect([from > world.clock.now() - DAY, to <= world.clock.now()]).toEqual([true, true]);

      world.machine.isReceiverDown = false;
      await world.turn(6 * MINUTE);
      const types = world.received.webhook.map(({ type }) => type);
      expect(types).toContain('approval-requested');
      expect(types.filter((type) => ['unknown', 'hold-ended'].includes(type))).toEqual([]);
    });

onEveryCdn('restarts under a clock that is 500 days ahead do not make it trusted', async (createWorld) => {
  const world = await onMachine(createWorld);
  const { left } = await withMuchToLose(world);
  world.jump(500 * DAY);
  for (let starts = 0; starts < 3; starts++) {
    await world.boot();
    await world.turn(10 * SECOND);
  }
  expect(await left()).toEqual(ALL);
});

for (const how of ['sleep', 'downtime'])
  onEveryCdn(`after 500 days of ${how}, a token is refused at once, and the rest ends soon`, async (createWorld) => {
    const world = await onMachine(createWorld);
    const { left, token } = await withMuchToLose(world);
    world.clock.advance(500 * DAY);
    world.machine.slept += 500 * DAY;
    if (how === 'downtime') await world.boot();
    expect(await world.engine.access.find(token.secret)).toBeUndefined();
    expect((await world.view()).verdicts.health).toBe('unknown');

    expect((await world.turn()).checkedAt).toBeGreaterThan(world.clock.now() - MINUTE);
    expect(await left()).toEqual(ALL);
    await world.turn(5 * MINUTE);
    expect(await left()).toEqual(NONE);
  });

onEveryCdn('what a clock that was ahead for minutes has dated holds nothing up', async (createWorld) => {
  const world = await onMachine(createWorld);
  await world.turn();
  await world.engine.history.catchUp();
  world.jump(500 * DAY);
  world.machine.isReceiverDown = true;
  await world.turn();
  const { secret } = await world.engine.access.issueToken({ name: 'ci', role: 'viewer', days: 1 }, ADA);
  await world.engine.access.openEmergencySession('eve', 'INC-7', 'here');
  world.states[0].lock = { status: 'unknown' };
  world.setting.set(42);
  await world.turn(MINUTE);

  world.jump(0);
  world.machine.isReceiverDown = false;
  world.machine.clock.onSetBack(() => queueMicrotask(world.newEngine));
  await world.machine.clock.settled();
  expect((await world.view()).verdicts.health).toBe('unknown');
  expect(await world.engine.access.find(secret)).toBeUndefined();
  world.setting.set(43);
  for (const minutes of [1, 11, 1]) await world.turn(minutes * MINUTE);
  await world.engine.history.catchUp();
  expect(world.received.webhook.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['emergency-sign-in', 'opened']),
  );
  expect(
    (await world.store.cursors.get(`${world.service.provider}:${world.service.id}`)).readUntil,
  ).toBeLessThanOrEqual(world.clock.now());
});

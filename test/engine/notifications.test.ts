// Who is told what, and when.
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { createNotifyingWorld, DASHBOARD } from '../support/notifying.ts';
import { EAST } from '../support/world.ts';

const quietWorld = async (options) => (await createNotifyingWorld(options)).settle();
const setWeight = (world, weight, id = 'shop') =>
  world.account.as('dana').change(id, { backend: [{ name: EAST, weight }] });
const LOCK = { status: 'held', description: 'apply' };

describe('a service', () => {
  test('is one message for what happened together, and none while nothing moves', async () => {
    const world = await quietWorld();
    setWeight(world, 9);
    world.setTtl(4242);
    await world.step();
    const [{ type, data }, ...others] = world.take('webhook');
    expect([type, data.changes.length, data.url, others]).toEqual([
      'opened',
      2,
      `${DASHBOARD}/services/fastly/shop`,
      [],
    ]);

    setWeight(world, 8);
    await world.step();
    world.start();
    await world.tick();
    await world.step();
    expect(world.calls).toHaveLength(1);
  });

  test('pages only for an outage, with its author, and says how each episode ended', async () => {
    const world = await quietWorld();
    setWeight(world, 9);
    await world.step();
    world.account.as('sam').deactivate('shop');
    await world.step();
    const [, worse] = world.take('webhook');
    expect(worse.data).toMatchObject({
      title: 'Worse: shop · Service deactivated, and 1 more problem',
      changes: [{ author: expect.stringMatching(/sam/) }],
    });

    await world.confirm(await world.prepare('activate'));
    await world.tick();
    expect(world.take('webhook')[0].data).toMatchObject({
      title: 'Partly resolved: shop · Service deactivated',
      lines: ['Repaired by ana: Service deactivated', `Open now: Weight of backend “${EAST}” changed`],
      url: `${DASHBOARD}/services/fastly/shop?at=${(await world.view()).episodes[1].lastSeenAt}`,
    });
    const [trigger, resolve, ...others] = world.take('pagerduty');
    expect([trigger.event_action, resolve.event_action, resolve.dedup_key, others]).toEqual([
      'trigger',
      'resolve',
      trigger.dedup_key,
      [],
    ]);

    setWeight(world, 99);
    await world.step();
    expect(world.take('webhook')[0].data.lines).toEqual([`Reverted: Weight of backend “${EAST}” changed`]);
  });

  test('is not resolved when a refresh absorbs its drift', async () => {
    const world = await quietWorld();
    setWeight(world, 9);
    await world.step();
    world.record('shop');
    await world.step();
    expect(world.take('webhook').map(({ type }) => type)).toEqual(['opened']);

    await world.engine.holds.accept((await world.view()).episodes[0].id, 'Intended', 'ana');
    await world.tick();
    expect(world.take('webhook')[0].data.changes).toMatchObject([{ outcome: 'accepted' }]);
  });

  test('reaches only the channels whose severity and labels it passes', async () => {
    const world = await quietWorld({
      policy: { ...NO_POLICY, labels: { production: ['prod*'], staging: ['staging*'] } },
      channels: {
        production: { type: 'webhook', labels: ['prod*'] },
        staging: { type: 'webhook', labels: ['staging'] },
        outages: { type: 'webhook', severity: 'critical' },
      },
    });
    setWeight(world, 9);
    await world.step();
    expect(world.calls.map(({ channel }) => channel)).toEqual(['production']);
  });

  test('shows values only where they are asked for, and secrets nowhere', async () => {
    const world = await quietWorld({
      channels: { webhook: { severity: 'low' }, open: { type: 'webhook', severity: 'low', hasValues: true } },
    });
    world.setTtl(424242);
    world.account.change('shop', { 'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }] });
    world.account.putAclEntries('shop', 'office', [{ ip: '203.0.113.7' }]);
    await world.step();
    const [closed, open] = ['webhook', 'open'].map((channel) => JSON.stringify(world.take(channel)));
    expect(closed).toContain('default_ttl: changed');
    expect(closed).not.toMatch(/424242|203\.0\.113|SECRET/);
    expect(open).toMatch(/424242/);
    expect(open).toContain('secret changed');
    expect(open).not.toContain('SECRET');
    expect(JSON.stringify(await world.store.outbox.ended('open', 10))).not.toContain('424242');
  });

  test('waits a moment for its author', async () => {
    const world = await quietWorld();
    const sleeps = [];
    const { sleep } = world.clock;
    world.clock.sleep = (ms) => (ms === 10_000 ? new Promise((wake) => sleeps.push(wake)) : sleep(ms));
    world.engine.notifier.start();
    await world.engine.history.catchUp();
    setWeight(world, 9);
    await world.step();
    expect(world.calls).toEqual([]);

    await world.engine.history.catchUp();
    sleeps.pop()();
    await expect.poll(() => world.calls[0]?.body.data.lines[0]).toBe('By dana in v2');
    await world.engine.stop();
  });
});

describe('the first scan', () => {
  test('is one summary, but an outage still pages', async () => {
    const world = await createNotifyingWorld({
      services: 4,
      channels: { webhook: {}, pagerduty: { severity: 'medium' } },
    });
    for (const id of world.ids.slice(1)) setWeight(world, 9, id);
    world.account.deactivate('shop-4');
    await world.tick();
    await world.step();
    const [summary, ...others] = world.take('webhook');
    expect(others).toEqual([]);
    expect(summary.data.title).toBe('Driftline is watching 4 services: 3 with a problem that is medium or worse');
    expect(summary.data.lines[0]).toBe('shop-4 · critical: Service deactivated, and 1 more problem');
    expect(world.calls.filter(({ channel }) => channel === 'pagerduty').map(({ path }) => path)).toEqual([
      '/pagerduty/v2/enqueue',
      '/pagerduty/v2/change/enqueue',
    ]);
    expect(world.pages()).toEqual(['trigger', 'change']);

    world.account.activate('shop-4', 2);
    await world.step();
    expect(world.pages()).toEqual(['resolve']);
  });

  test('is summed up again for a new channel alone', async () => {
    const world = await quietWorld({ services: 3 });
    for (const id of world.ids) setWeight(world, 9, id);
    await world.step();
    expect(world.titles()).toHaveLength(3);
    world.start({}, { webhook: {}, added: { type: 'webhook' } });
    await world.step();
    expect([world.titles(), world.take('added').map(({ type }) => type)]).toEqual([[], ['summary']]);
  });

  test('is no flood later on where locks cannot be read', async () => {
    const world = await createNotifyingWorld({ services: 3 });
    world.states[0].lock = { status: 'unknown', reason: 'No permission' };
    for (const id of world.ids) setWeight(world, 9, id);
    await world.step();
    expect(world.take('webhook')[0].data.lines).toEqual(['An apply may be running: 3 services.']);
    await world.step(11 * MINUTE);
    await world.step();
    expect(world.titles()).toEqual([expect.stringMatching(/^The first read found 3 more services/)]);
  });
});

describe('an apply', () => {
  test('caught half way just before an outage of the API alerts nobody', async () => {
    const world = await (await createNotifyingWorld({ channels: { webhook: { hearsUnknown: false } } })).settle();
    world.states[0].lock = { status: 'held', description: 'apply' };
    world.setTtl(60);
    await world.step();
    world.fastly.faults.on({ path: /./ }).respond(503);
    world.record('shop');
    Object.assign(world.states[0], { lock: undefined, modifiedAt: world.clock.now() });
    await world.step(20 * MINUTE);
    world.fastly.faults.clear();
    await world.step(10 * MINUTE);
    expect([world.titles(), (await world.view()).outcomes]).toEqual([[], ['applied']]);
  });

  test('caught half way alerts nobody, thirty times, whether it fails or has no lock', { tags: 'long' }, async () => {
    const world = await quietWorld({ channels: { webhook: { severity: 'low' }, pagerduty: { severity: 'low' } } });
    const [state] = world.states;
    for (let apply = 1; apply <= 30; apply++) {
      const isLockless = apply % 3 === 0;
      const idle = isLockless ? { status: 'unknown', reason: 'It has no locking.' } : undefined;
      state.lock = idle ?? LOCK;
      const version = world.setTtl(100 + apply);
      for (let minute = 0; minute < (isLockless ? 3 : apply); minute++) await world.step(MINUTE);
      if (apply % 5 === 0) {
        // It failed before writing its state, and is then either undone or run again.
        state.lock = idle;
        await world.step();
        if (apply % 10 === 0) world.account.activate('shop', version - 1);
        else world.record('shop');
      } else world.record('shop');
      state.lock = idle;
      await world.step();
    }
    await world.step(2 * HOUR);
    const outcomes = (await world.store.episodes.since(0))
      .filter((one) => !one.isReconstructed)
      .map(({ outcome }) => outcome);
    expect(outcomes.toSorted()).toEqual([...Array(27).fill('applied'), ...Array(3).fill('reverted')]);
    expect(world.calls).toEqual([]);
  });

  test('that crashed and left its lock silences drift for an hour at most, and an outage for two minutes', async () => {
    const world = await quietWorld({ services: 2 });
    world.states[0].lock = LOCK;
    setWeight(world, 9);
    world.account.deactivate('shop-2');
    await world.step();
    await world.step(2 * MINUTE);
    expect([world.titles(), world.pages()]).toEqual([['shop-2 · Service deactivated'], ['trigger']]);
    for (let minute = 2; minute < 59; minute++) await world.step(MINUTE);
    expect(world.titles()).toEqual([]);
    await world.step(2 * MINUTE);
    expect(world.titles()).toEqual([`shop · Weight of backend “${EAST}” changed`]);
  });

  test('stops being an excuse on time, although no scan ends', async () => {
    const world = await quietWorld({ policy: { ...NO_POLICY, settleTimeMs: 2 * MINUTE } });
    world.states[0].lock = LOCK;
    setWeight(world, 9);
    await world.step();
    await world.tick(2 * MINUTE);
    expect(world.titles()).toEqual([]);
    await world.tick(MINUTE);
    expect(world.titles()).toHaveLength(1);
  });
});

describe('a hold', () => {
  const hold = async (world, terms) =>
    world.engine.holds.place({ reason: 'Maintenance', until: world.clock.now() + 5 * MINUTE, ...terms }, 'ana');

  test('closes the incident and tells no chat, and its end pages again even while scans hang', async () => {
    const world = await quietWorld();
    world.account.deactivate('shop');
    await world.step();
    await hold(world, { episode: (await world.view()).episodes[0].id });
    await world.step();
    expect([world.titles().length, world.pages()]).toEqual([1, ['trigger', 'resolve']]);

    await world.tick(5 * MINUTE);
    await world.engine.holds.endExpired();
    await world.step();
    expect(world.take('webhook')).toMatchObject([
      {
        type: 'hold-ended',
        data: { lines: ['The hold by ana expired.', 'By Account Owner', expect.stringMatching(/^Still critical/)] },
      },
    ]);
    expect(world.pages()).toEqual(['trigger']);
  });

  test('keeps quiet about what comes and goes under it, and its end is one message', async () => {
    const world = await quietWorld();
    const { id } = await hold(world, { service: 'shop', path: ['backend'] });
    setWeight(world, 9);
    await world.step();
    setWeight(world, 99);
    await world.step();
    expect(world.calls).toEqual([]);
    await world.engine.holds.release(id, {}, 'ana');
    await world.step();
    await world.step();
    expect(world.take('webhook')).toMatchObject([
      { type: 'hold-ended', data: { lines: ['The hold by ana was released.'] } },
    ]);
  });
});

test('standby closes the incident without claiming that the service is back', async () => {
  const world = await quietWorld();
  world.account.deactivate('shop');
  await world.step();
  await world.engine.holds.setStandby(world.service, { isStandby: true, reason: 'Idle half' }, 'ana');
  await world.tick();
  expect(world.take('webhook')[1].data.changes).toMatchObject([{ outcome: 'standby' }]);
  expect(world.pages()).toEqual(['trigger', 'resolve']);
});

describe('unknown', () => {
  test('from an outage of the API neither resolves nor reopens anything', async () => {
    const world = await quietWorld();
    world.account.deactivate('shop');
    await world.step();
    const mend = world.fastly.faults.on({ path: /./ }).respond(503);
    await world.step();
    mend();
    await world.step();
    expect(world.titles()).toHaveLength(1);

    world.fastly.faults.on({ path: /./ }).respond(503);
    for (let scan = 0; scan < 6; scan++) await world.step(5 * MINUTE);
    world.fastly.faults.clear();
    await world.step(5 * MINUTE);
    expect(world.take('webhook').map(({ type }) => type)).toEqual(['unknown', 'recovered']);
    expect(world.pages()).toEqual(['trigger']);
  });

  test('from one expired token over 200 services is one message, also across a restart', async () => {
    const world = await createNotifyingWorld({
      services: 200,
      channels: { webhook: {}, pagerduty: { hearsUnknown: true } },
    });
    const token = world.fastly.addToken({ expiresAt: world.clock.now() + 12 * HOUR });
    const environment = { FASTLY_API_KEY: token, FASTLY_API_URL: 'https://fastly.invalid' };
    world.start({ environment });
    await world.settle();
    await world.step(12 * HOUR);
    expect(world.calls).toEqual([]);
    await world.step(10 * MINUTE);
    expect(world.take('webhook')).toMatchObject([
      {
        data: {
          title: 'Unknown for 10 min: 200 services of connection Fastly',
          lines: { 0: expect.stringMatching(/expired/) },
        },
      },
    ]);

    world.start({ environment });
    await world.tick();
    await world.step();
    await world.step(HOUR);
    expect(world.titles()).toEqual([]);
    world.start();
    await world.step();
    expect([world.titles(), world.pages()]).toEqual([
      ['Recovered: nothing is unknown through connection Fastly'],
      ['trigger', 'resolve'],
    ]);
  }, 120_000);

  test('from a state that cannot be read is blamed on its source', async () => {
    const world = await quietWorld({ services: 2 });
    world.states[0].text = 'not a state';
    await world.step();
    await world.step(10 * MINUTE);
    expect(world.titles()).toEqual(['Unknown for 10 min: 2 services of source memory']);
  });

  test('includes scans that hang, but not the time in which Driftline was off', async () => {
    const world = await quietWorld();
    world.clock.advance(24 * HOUR);
    world.start();
    await world.tick();
    await world.step();
    expect(world.calls).toEqual([]);
    await world.tick(12 * MINUTE);
    expect(world.take('webhook')).toMatchObject([
      { type: 'unknown', data: { lines: { 0: 'Its last scan is too old to trust.' } } },
    ]);
  });

  test('is told when the very first scan reads nothing, and the summary waits', async () => {
    const world = await createNotifyingWorld();
    world.start({ environment: {} });
    await world.step();
    await world.step(10 * MINUTE);
    world.start();
    await world.step();
    expect(world.take('webhook').map(({ type }) => type)).toEqual(['unknown', 'summary', 'recovered']);
  });
});

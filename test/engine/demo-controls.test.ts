import { setImmediate } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createManualClock } from '../../mocks/clock.ts';
import { labelOnChange } from '../../src/core/change/repairs.ts';
import { MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { DEMO_OPERATOR, startDemo } from '../../src/demo/demo.ts';
import { createApi } from '../../src/proxy/api.ts';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';
import { Store } from '../../src/store/store.ts';
import { runToEnd } from '../support/repairs.ts';
import { createWorld } from '../support/world.ts';

/** Timers fire only on `advance`, so that only a cause's own scan can have noticed it. Other waits are skipped. */
function createClock() {
  const clock = createManualClock();
  const sleepers = [];
  return {
    now: clock.now,
    sleep: (ms, signal) =>
      !signal || signal.aborted
        ? setImmediate().then(() => clock.sleep(ms))
        : new Promise((wake) => {
            const woken = new AbortController();
            woken.signal.onabort = wake;
            sleepers.push({ at: clock.now() + ms, woken });
            signal.addEventListener('abort', wake, { signal: woken.signal });
          }),
    advance(ms) {
      clock.advance(ms);
      for (const { at, woken } of sleepers) if (at <= clock.now()) woken.abort();
    },
  };
}

function clientOf(options, identity = DEMO_OPERATOR) {
  const api = createApi({ ...options, identify: () => identity });
  const headers = { 'content-type': 'application/json' };
  return (path, body) => api.request(`/api${path}`, body && { method: 'POST', headers, body: JSON.stringify(body) });
}

async function openDemo() {
  const clock = createClock();
  const logged = [];
  const stores = [];
  const demo = await startDemo({
    openStore: async () => {
      stores.push(await Store.open(libsqlDialect(':memory:')));
      return stores.at(-1);
    },
    clock,
    logger: { error: (details) => logged.push(details) },
  });
  await demo.engine().scanner.refresh();
  const look = ({ provider, id }) => demo.engine().views.service({ provider, id }, { hours: 1 });
  const openProblems = async (service) =>
    (await look(service)).episodes.filter(({ endedAt }) => !endedAt).map(({ problem }) => problem);
  const statuses = async () => (await demo.demo.view()).incidents.map(({ status }) => status);
  return { ...demo, ...demo.demo, clock, logged, stores, look, openProblems, statuses, send: clientOf(demo) };
}

// A demo takes seconds to start, so these tests share one, as visitors do.
let demo: Awaited<ReturnType<typeof openDemo>>;
beforeAll(async () => {
  demo = await openDemo();
}, 3 * MINUTE);
afterAll(async () => {
  await demo.stop();
  expect(demo.logged).toEqual([]);
}, MINUTE);

test('each cause is noticed by the engine, and goes on to other services until none is left', async () => {
  const { cause, look, openProblems, statuses } = demo;

  const [first, second] = await Promise.all([cause('deactivate'), cause('deactivate')]);
  expect(first.service).not.toEqual(second.service);
  for (const { service, message } of [first, second]) {
    expect(message).toContain(service.name);
    expect(await openProblems(service)).toMatchObject([{ rule: 'fastly/service-deactivated', by: 'Visitor' }]);
  }

  const weighted = await cause('change-weight');
  const [, from, to] = /from (\d+) to (\d+)/.exec(weighted.message).map(Number);
  expect(await openProblems(weighted.service)).toMatchObject([
    { path: ['backend', expect.any(String), 'weight'], state: from, live: to },
  ]);

  const stripped = new Set();
  let result = await cause('drop-rules');
  for (; result.service; result = await cause('drop-rules')) {
    expect(stripped).not.toContain(result.service.id);
    stripped.add(result.service.id);
    expect((await look(result.service)).verdicts.health).toBe('drifted');
    expect(await openProblems(result.service)).toContainEqual(expect.objectContaining({ rule: 'akamai/rules-lost' }));
  }
  expect(stripped.size).toBeGreaterThan(0);
  expect(result.message).toMatch(/^No service in sync is left/);
  expect(await statuses()).toEqual(['open', 'open', 'open', 'open']);
});

test('drift that a refresh copies into state stays visible', async () => {
  const { cause, look, statuses } = demo;
  const { service } = await cause('change-weight');

  expect((await cause('refresh-state')).service).toEqual(service);
  const { verdicts, episodes } = await look(service);
  expect(verdicts).toMatchObject({ matchesState: 'yes', health: 'flagged' });
  expect(episodes.filter(({ endedAt }) => !endedAt)).toMatchObject([{ absorbedAt: expect.any(Number) }]);

  const refreshed = [];
  let result = await cause('refresh-state');
  for (; result.service; result = await cause('refresh-state')) refreshed.push(result.service.name);
  expect(refreshed).toContain('shop-eu');
  expect(result.message).toMatch(/already copied all/);
  expect(await statuses()).toEqual(['open', 'open', 'open', 'open']);
});

test('a throttled API is unknown, passes for no repair, and recovers by itself', async () => {
  const { cause, view, look, engine, clock, statuses } = demo;
  const { service } = await cause('throttle');

  const onAzure = (await engine().views.fleet()).services.filter(({ provider }) => provider === 'azure');
  expect(new Set(onAzure.map(({ verdicts }) => verdicts.health))).toEqual(new Set(['unknown']));
  expect((await look(service)).unknownReason).toContain('429');
  expect(await statuses()).toEqual(['open', 'open', 'open', 'open']);
  expect(await cause('throttle')).toEqual({ message: expect.stringMatching(/already.*\d+ seconds/) });

  clock.advance(MINUTE);
  await engine().scanner.refresh();
  expect((await view()).throttledUntil).toBeUndefined();
  expect((await look(service)).verdicts.health).toBe('in-sync');
});

test('the button that the tour names repairs its incident, and the tour notices', async () => {
  const { view, look, engine, clock, statuses } = demo;
  const { repairs } = engine();
  const confirm = async ({ id, fingerprint }, request) => {
    let repair = await repairs.confirm(id, { fingerprint, stepsDone: 0, ...request }, DEMO_OPERATOR);
    for (; repair.status === 'running'; repair = await repairs.get(id)) {
      clock.advance(SECOND);
      await setImmediate();
    }
    return repair;
  };
  const { incidents } = await view();
  expect(incidents.map(({ offer }) => offer)).toEqual([
    'Activate',
    'Fix membership',
    'Fast fallback',
    'Disable default domain',
  ]);

  for (const [index, { service, offer }] of incidents.entries()) {
    expect((await statuses())[index]).toBe('open');
    const { id } = (await look(service)).report.offers.find((one) => labelOnChange(one) === offer);
    await runToEnd({ confirm }, await repairs.prepare({ service, offer: id }, 'ana'));
    expect((await statuses())[index]).toBe('repaired');
  }
});

test('resets at once share one, which undoes everything and keeps streams going', async () => {
  const { cause, reset, view, look, engine, send, stores } = demo;
  const before = await view();
  const { service } = await cause('deactivate');
  const stream = (await send('/stream')).body.pipeThrough(new TextDecoderStream()).getReader();

  const [one, other] = await Promise.all([reset(), reset()]);
  expect(stores).toHaveLength(2);
  expect(one.run).toBe(other.run);
  expect(one.run).not.toBe(before.run);
  expect((await look(service)).verdicts.serving).toBe('yes');
  expect(one.incidents.map(({ status }) => status)).toEqual(['open', 'open', 'open', 'open']);

  engine().updates.announce({ type: 'service', service: 'from the new engine' });
  let events = '';
  while (!events.includes('from the new engine')) events += (await stream.read()).value;
  expect(events).toContain('"type":"scan"');
  await stream.cancel();
});

test('the routes need a demo, an operator and a known cause', async () => {
  const { engine } = await createWorld();
  const options = { engine: () => engine, logger: console };
  const send = clientOf(options);
  const answers = [
    await send('/demo'),
    await send('/demo/causes', { cause: 'throttle' }),
    await send('/demo/reset', {}),
  ];
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);

  const inDemo = { ...options, demo: {} };
  const asViewer = clientOf(inDemo, { name: 'ana', role: 'viewer' });
  expect((await asViewer('/demo/reset', {})).status).toBe(403);
  expect((await asViewer('/demo/causes', { cause: 'throttle' })).status).toBe(403);
  const unknown = await clientOf({ ...options, demo: { cause: expect.unreachable } })('/demo/causes', {
    cause: 'flood',
  });
  expect([unknown.status, (await unknown.json()).error]).toEqual([400, expect.stringMatching(/cause: .*deactivate/)]);
});

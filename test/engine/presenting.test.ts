// What a report holds so that a person can read it: shares of traffic, context, and the summary to paste.
import { describe, expect, test } from 'vitest';
import { incidentSummary } from '../../src/app/features/service/incident-summary.ts';
import { formatShare } from '../../src/app/features/service/pools.ts';
import { MINUTE } from '../../src/core/time/clock.ts';
import { createWorld, EAST } from '../support/world.ts';

const sharesOf = (balance) => Object.fromEntries(balance.members.map(({ name, share }) => [name, share]));
const poolAfter = async (world, change) => {
  world.account.change('shop', change);
  return (await world.scan()).report.pools[0];
};
const markBackend = (world, name, field) =>
  world.editState((state, instance) => {
    const index = state.backend.findIndex((backend) => backend.name === name);
    instance.sensitive_attributes = [
      [
        { type: 'get_attr', value: 'backend' },
        { type: 'index', value: { type: 'number', value: index } },
        { type: 'get_attr', value: field },
      ],
    ];
  });

describe('a director', () => {
  test('shares traffic by weight, and none by a weight of 0', async () => {
    const world = await createWorld();
    const pool = await poolAfter(world, { backend: [{ name: EAST, weight: 0 }] });
    expect(sharesOf(pool.state)).toEqual({ [EAST]: 0.99, west: 0.01 });
    expect(sharesOf(pool.live)).toEqual({ [EAST]: 0, west: 1 });
    const dead = await poolAfter(world, { backend: [{ name: 'west', weight: 0 }] });
    expect(sharesOf(dead.live)).toEqual({ [EAST]: 0, west: 0 });
  });

  test('keeps its earlier shares once state has absorbed a lost member', async () => {
    const world = await createWorld();
    await poolAfter(world, (draft) => draft.recreateBackend(EAST, { weight: 9 }));
    world.clock.advance(20 * MINUTE);
    await world.scan();
    world.writeState();
    const [pool] = (await world.scan()).report.pools;
    expect([pool.earlier, pool.state, pool.live].map(sharesOf)).toEqual([
      { [EAST]: 0.99, west: 0.01 },
      { west: 1 },
      { west: 1 },
    ]);
  });

  test('names a member that it lost before any scan', async () => {
    const world = await createWorld();
    world.account.change('shop', (draft) => draft.recreateBackend(EAST, { weight: 9 }));
    world.writeState();
    const [pool] = (await world.scan()).report.pools;
    expect([pool.dropped, pool.earlier]).toEqual([[EAST], undefined]);
  });

  test('has no shares where its type is unknown, or a weight is secret', async () => {
    const world = await createWorld();
    world.editState((state) => Object.assign(state.director[0], { type: 2 }));
    expect(sharesOf((await world.scan()).report.pools[0].state)).toEqual({ [EAST]: undefined, west: undefined });
    markBackend(world, EAST, 'weight');
    expect((await world.scan()).report.pools[0].live.members).toEqual([{ name: EAST }, { name: 'west', weight: 1 }]);
  });

  test('never has its share rounded to none or all', () => {
    expect([0, 0.0001, 1 / 3, 0.9999, 1].map(formatShare)).toEqual(['0%', '<0.1%', '33.3%', '>99.9%', '100%']);
  });
});

test('a changed element comes with its unchanged fields, which a later mask reaches', async () => {
  const world = await createWorld();
  world.account.change('shop', { backend: [{ name: 'west', weight: 5 }] });
  const { report, now } = await world.scan();
  const [{ path, fields }] = report.resources[0].context;
  expect([path, fields.entries.address, fields.entries.weight]).toEqual([
    ['backend', 'west'],
    'west.example.com',
    undefined,
  ]);

  markBackend(world, 'west', 'address');
  await world.scan();
  const then = await world.engine.history.moment(world.service, now);
  expect(then.report.resources[0].context[0].fields.entries.address).toMatchObject({ kind: 'secret' });
});

test('a summary has no secret, and no markup from configuration', async () => {
  const world = await createWorld();
  world.editState((state) => Object.assign(state, { name: '[shop](https://example.com) @all' }));
  world.account.change('shop', {
    'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }],
    backend: [{ name: 'west', override_host: '`<b>\u200b' }],
  });
  const summary = incidentSummary(await world.scan(), 'https://driftline.test/s');
  expect(summary).toContain(String.raw`### \[shop\](https:&#8203;//example.com) @&#8203;all: Drifted`);
  expect(summary).toContain('`` backend › west › override_host: "" → "`<b>⟨ZWSP⟩" ``');
  expect(summary).toContain('token: secret changed');
  expect(summary).not.toMatch(/SECRET|digest/);
});

test('a summary says how much its verdicts do not speak for', async () => {
  const view = await (await createWorld()).scan();
  expect(incidentSummary(view, '')).not.toContain('not compared');
  view.report.resources[0].notCompared.push({ path: ['package'], reason: 'It cannot be read back.' });
  expect(incidentSummary(view, '')).toContain('Matches state · 1 not compared');
});

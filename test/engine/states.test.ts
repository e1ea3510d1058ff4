// States that vanish, go back, or arrive by push.

import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';
import { listen } from '../../mocks/listen.ts';
import { Failure } from '../../src/core/failure.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { createApi } from '../../src/proxy/api.ts';
import { accessTokenSignIn } from '../../src/proxy/sign-in/access-token.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { createWorld, pushState } from '../support/world.ts';

const rewrite = (changes) => (world) => {
  world.states[0].text = JSON.stringify({ ...JSON.parse(world.states[0].text), ...changes });
};
const stateIn = (world) => world.engine.views.sources().sources.flatMap(({ states }) => states)[0];

describe.each([
  ['is emptied', rewrite({ resources: [], serial: 9 }), /empty now/, 'accept', ['service-left-state']],
  ['goes back in serial', rewrite({ serial: 0 }), /from serial 1 to 0/, 'accept', []],
  ['changes lineage', rewrite({ lineage: 'other', serial: 9 }), /different state under the same name/, 'accept', []],
  ['vanishes', (world) => world.states.pop(), /no longer there/, 'forget', undefined],
])('a state that %s', (_, change, cause, action, rulesOnceAccepted) => {
  async function setUp() {
    const world = await createWorld();
    await world.scan();
    const good = { ...world.states[0] };
    change(world);
    world.restart();
    return { world, good, view: await world.scan() };
  }

  test('is reported as that, also after a restart, until it is back', async () => {
    const { world, good, view } = await setUp();
    expect(view).toMatchObject({
      statuses: ['unknown'],
      episodes: [],
      unknownReason: expect.stringMatching(cause),
      verdicts: { serving: 'yes' },
    });
    expect(stateIn(world)).toMatchObject({ action, fault: expect.stringMatching(cause) });
    world.states[0] = good;
    expect((await world.scan()).verdicts.health).toBe('in-sync');
  });

  test('can be settled by a person, which is audited', async () => {
    const { world } = await setUp();
    await world.engine.states.settle('prod.tfstate', { reason: 'We meant it', actor: 'ana' });
    await world.engine.idle();
    const { faults, services } = await world.engine.views.fleet();
    expect([faults, services.length && (await world.view()).rules]).toEqual([[], rulesOnceAccepted ?? 0]);
    expect((await world.engine.views.audit()).entries).toMatchObject([{ actor: 'ana', reason: 'We meant it' }]);
  });
});

test('a state that moves to another name raises nothing', async () => {
  const world = await createWorld();
  await world.scan();
  world.states[0].name = 'moved.tfstate';
  expect((await world.scan()).verdicts.health).toBe('in-sync');
  expect((await world.engine.views.fleet()).faults).toEqual([]);
});

describe('a source', () => {
  function withSource(world, handle) {
    const state = {
      name: 'remote',
      version: '1',
      lock: { status: 'free' },
      read: async () => new TextEncoder().encode(world.states[0].text),
    };
    world.restart({ sources: [{ name: 'bucket', list: async () => [{ ...state, ...handle(state) }] }] });
  }

  test('is read again when it is caught mid-write, and not at all while it is unchanged', async () => {
    const world = await createWorld();
    let reads = 0;
    withSource(world, ({ read }) => ({
      read: async () => (await read()).slice(0, ++reads < 3 ? (reads - 1) * 500 : undefined),
    }));
    expect((await world.scan()).verdicts.health).toBe('in-sync');
    await world.scan();
    expect(reads).toBe(3);
  });

  test('that cannot be listed is one fault, and its services are unknown', async () => {
    const world = await createWorld();
    withSource(world, () => ({}));
    await world.scan();
    withSource(world, () => {
      throw new Failure('Access was denied.');
    });
    expect((await world.scan()).unknownReason).toBe('remote: Access was denied.');
    expect((await world.engine.views.fleet()).faults).toEqual([
      { scope: 'state', name: 'bucket', message: 'Access was denied.' },
    ]);
  });
});

describe('a pushed state', () => {
  async function setUp(options = {}) {
    const world = await createWorld({ sources: [], ...options });
    const pipelines = new Map([['ci-token', { name: 'ci', role: 'pipeline', states: ['edge/*'] }]]);
    const { identify } = accessTokenSignIn('operator-token', { name: 'ana', role: 'operator' }, pipelines);
    const send = async (method, path, token, body) => {
      const api = createApi({ engine: () => world.engine, identify, logger: console });
      const answer = await api.request(`/api${path}`, { method, body, headers: { authorization: `Bearer ${token}` } });
      await world.engine.idle();
      return { status: answer.status, body: await answer.json() };
    };
    return {
      world,
      send,
      push: (name, token = 'ci-token', body = world.states[0].text) => send('PUT', `/states/${name}`, token, body),
    };
  }

  test('is watched, survives a restart, and is kept only in masked form', async () => {
    const folder = temporaryFolder();
    const { world, push } = await setUp({ database: join(folder, 'store.db') });
    expect(await push('edge/prod')).toEqual({
      status: 200,
      body: { name: 'edge/prod', format: 'terraform-state-v4', supportedCount: 1, warnings: [] },
    });
    expect((await world.view()).verdicts.health).toBe('in-sync');
    expect(contentsOf(folder)).not.toContain('SECRET');

    world.restart({ policy: { ...NO_POLICY, secrets: [{ path: ['backend', '*', 'address'] }] } });
    expect((await world.scan()).verdicts.health).toBe('in-sync');
    await world.store.close();
    expect(contentsOf(folder)).not.toContain('east.example.com');
  });

  test('can be piped in, with no length given', async () => {
    const { world } = await setUp();
    const identify = () => ({ name: 'ana', role: 'operator' });
    const server = await listen(async (request) =>
      createApi({ engine: () => world.engine, identify, logger: console }).fetch(request),
    );
    onTestFinished(server.close);
    const body = new Blob([world.states[0].text]).stream();
    expect((await fetch(`${server.url}/api/states/piped`, { method: 'PUT', body, duplex: 'half' })).status).toBe(200);
    await world.engine.idle();
  });

  test('is not compared once the digest key has changed', async () => {
    const { world, push } = await setUp();
    await push('edge/prod');
    world.restart({ digestKey: new Uint8Array(32).fill(1) });
    expect(await world.scan()).toMatchObject({ paths: [], unknownReason: expect.stringContaining('Push it again') });
  });

  test('needs a token that is bound to its name, and that token can do nothing else', async () => {
    const { push, send } = await setUp();
    expect((await push('core/prod')).status).toBe(403);
    expect((await push('edge/prod', 'wrong')).status).toBe(401);
    expect((await send('GET', '/fleet', 'ci-token')).status).toBe(403);
    expect((await push('anything', 'operator-token')).body.sources).toMatchObject([
      { type: 'push', states: [{ name: 'anything', action: 'remove' }] },
    ]);
  });

  test('that is bad is refused, and the earlier one stays', async () => {
    const { world, push } = await setUp();
    await push('edge/prod');
    expect(await push('edge/prod', 'ci-token', world.states[0].text.slice(0, 99))).toEqual({
      status: 422,
      body: { error: expect.stringContaining('cut off') },
    });
    expect((await world.scan()).verdicts.health).toBe('in-sync');
  });

  test('is refused when it is a Pulumi stack that was written before the one that is there', async () => {
    const { push } = await setUp();
    const stack = (time) => JSON.stringify({ version: 3, deployment: { manifest: { time }, resources: [] } });
    expect((await push('edge/prod', 'ci-token', stack('2026-05-08T13:09:45.531431-07:00'))).status).toBe(200);
    const older = stack('2026-05-08T20:00:00Z');
    expect(await push('edge/prod', 'ci-token', older)).toEqual({
      status: 409,
      body: { error: expect.stringMatching(/written at 2026-05-08T20:00.*stale copy/) },
    });
    expect((await push('edge/prod?force=yes', 'ci-token', older)).status).toBe(400);
    expect((await push('edge/prod?force=true', 'ci-token', older)).status).toBe(200);
  });

  test('drives repairs only where the configuration opts in', async () => {
    const { world, push } = await setUp();
    await push('edge/prod');
    world.account.deactivate('shop');
    expect((await world.scan()).readOnlyReason).toMatch(/allow_repairs/);
    await expect(world.prepare('activate')).rejects.toThrow(/pushed or dropped/);

    world.restart({ policy: { ...NO_POLICY, trustedPushes: ['edge/*'] } });
    expect((await world.confirm(await world.prepare('activate'))).status).toBe('succeeded');
  });

  test("neither replaces a source's state nor displaces its claim", async () => {
    const world = await createWorld();
    await world.scan();
    const bytes = () => new TextEncoder().encode(stateDocument([serviceResource(world.account, 'shop')]));
    await expect(pushState(world.engine, 'prod.tfstate', bytes(), 'ana')).rejects.toThrow(/already has/);
    await pushState(world.engine, 'a-copy', bytes(), 'ana');
    await world.engine.idle();
    expect(await world.view()).toMatchObject({ rules: ['resource-claimed-twice'], readOnlyReason: undefined });

    await world.engine.states.settle('a-copy', { reason: 'Only a test', actor: 'ana' });
    await world.engine.idle();
    expect((await world.view()).rules).toEqual([]);
  });
});

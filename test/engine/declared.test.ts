import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { stackExport, stackResource } from '../../mocks/formats/pulumi.ts';
import { plan } from '../../mocks/formats/terraform.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { createWorld, pushState } from '../support/world.ts';

const setTtl = ({ account }, default_ttl) => account.change('shop', { settings: { default_ttl } });
const recorded = ({ account }) => serviceResource(account, 'shop');
const declaredIn = ({ differences }) =>
  Object.fromEntries(differences.map(({ path, declared }) => [path.join(' > '), declared]));

/** A plan made from `stored`, with the code's side changed by `edit`. */
function planOf(world, stored, edit = (_change) => {}) {
  const document = JSON.parse(plan([stored], [recorded(world)]));
  edit(document.resource_changes[0].change);
  return JSON.stringify(document);
}

async function push(world, text) {
  world.clock.advance(1000);
  await pushState(world.engine, 'plan.json', new TextEncoder().encode(text), 'pipeline');
  await world.engine.idle();
}

async function drifted(options?) {
  const world = await createWorld(options);
  const stored = recorded(world);
  await world.scan();
  setTtl(world, 60);
  await world.scan();
  return { world, stored };
}

describe('a plan', () => {
  test('beside its state lends it declared values, and is no second claim', async () => {
    const { world, stored } = await drifted();
    world.account.change('shop', {
      header: [{ name: 'debug', type: 'response', action: 'set', dst: 'http.X', src: '"1"' }],
    });
    await push(
      world,
      planOf(world, stored, ({ after }) => Object.assign(after, { default_ttl: 300 })),
    );
    const view = await world.scan();
    expect(declaredIn(view)).toEqual({ default_ttl: { value: 300 }, 'header > debug': {} });
    expect(view.rules).toEqual([]);
  });

  test('declares nothing where a value is unknown until the apply', async () => {
    const { world, stored } = await drifted();
    world.account.change('shop', { backend: [{ name: 'static', address: 'other.example.com', port: 81 }] });
    world.states[0].text = planOf(world, stored, (change) => {
      delete change.after.default_ttl;
      const backend = change.after.backend.map(({ name }) => (name === 'static' ? { address: true } : {}));
      delete change.after.backend.find(({ name }) => name === 'static').address;
      change.after_unknown = { default_ttl: true, active_version: true, backend };
    });
    expect(declaredIn(await world.scan())).toEqual({
      default_ttl: undefined,
      'backend > static > address': undefined,
      'backend > static > port': { value: expect.any(Number) },
    });
  });

  test.each([
    [60, 'applied'],
    [3600, 'open'],
  ])('that asks for %i after state absorbed 60 leaves the episode %s', async (default_ttl, outcome) => {
    const { world } = await drifted();
    world.writeState();
    expect((await world.scan()).outcomes).toEqual(['open']);
    await push(
      world,
      planOf(world, recorded(world), ({ after }) => Object.assign(after, { default_ttl })),
    );
    expect((await world.scan()).outcomes).toEqual([outcome]);
  });

  test('from before the drift neither ends it nor speaks for a state that has moved', async () => {
    const world = await createWorld();
    await push(
      world,
      planOf(world, recorded(world), ({ after }) => Object.assign(after, { default_ttl: 60 })),
    );
    setTtl(world, 60);
    await world.scan();
    world.writeState();
    expect((await world.scan()).outcomes).toEqual(['open']);
    setTtl(world, 61);
    expect(declaredIn(await world.scan())).toEqual({ default_ttl: undefined });
  });

  test('has its declared values masked as state is', async () => {
    const folder = temporaryFolder();
    const policy = { ...NO_POLICY, secrets: [{ path: ['default_host'] }] };
    const { world, stored } = await drifted({ policy, database: join(folder, 'store.db') });
    world.account.change('shop', {
      settings: { default_host: 'SECRET-live' },
      backend: [{ name: 'static', override_host: 'live' }],
    });
    await push(
      world,
      planOf(world, stored, (change) => {
        change.after.default_host = 'SECRET-code';
        for (const backend of change.after.backend) backend.override_host = 'SECRET-marked';
        change.after_sensitive = { backend: change.after.backend.map(() => ({ override_host: true })) };
      }),
    );
    const secret = { value: { kind: 'secret' } };
    expect(declaredIn(await world.scan())).toMatchObject({
      default_host: secret,
      'backend > static > override_host': secret,
    });
    expect(contentsOf(folder)).not.toContain('SECRET');
  });
});

describe("Pulumi's inputs", () => {
  const write = (world, edit = (_inputs) => {}) => {
    const resource = stackResource(recorded(world));
    edit(resource.inputs);
    world.states[0].text = stackExport([resource]);
  };

  test('declare what they hold, and nothing where the program relies on a default', async () => {
    const world = await createWorld();
    write(world, (inputs) => delete inputs.staleIfErrorTtl);
    world.account.change('shop', { settings: { default_ttl: 60, stale_if_error_ttl: 5 } });
    expect(declaredIn(await world.scan())).toEqual({ default_ttl: { value: 3600 }, stale_if_error_ttl: undefined });
  });

  test('are rewritten by a refresh, so they do not end an absorbed episode', async () => {
    const world = await createWorld();
    write(world);
    setTtl(world, 60);
    await world.scan();
    write(world);
    const { outcomes, report } = await world.scan();
    expect(outcomes).toEqual(['open']);
    expect(report.resources[0].absorbed).toMatchObject([{ declared: { value: 3600 }, live: 60 }]);
  });
});

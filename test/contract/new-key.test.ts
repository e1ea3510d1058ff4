import { expect } from 'vitest';
import { createMask } from '../../src/core/secrets/mask.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { carryOverToKey } from '../../src/engine/scrub/new-key.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';

const digestKey = new Uint8Array(32).fill(9);

/** The origin is a secret, and both it and a plain setting are held until they change. */
async function withHolds(createWorld) {
  const world = withChannels(await createWorld());
  const policy = { ...NO_POLICY, secrets: [{ path: world.origin.path }] };
  world.restart({ policy });
  await world.scan();
  world.origin.set('other.example.com');
  world.setting.set(42);
  const { episodes, differences } = await world.scan();
  expect(differences).toContainEqual(expect.objectContaining({ live: expect.objectContaining({ kind: 'secret' }) }));
  for (const { id } of episodes)
    await world.engine.holds.place({ episode: id, reason: 'Test', until: 'change' }, 'ana');
  await world.scan();
  world.messages();
  world.pages();
  const by = { actor: 'ana', at: world.clock.now() };
  await world.store.transaction((store) => carryOverToKey(store, createMask(digestKey), by));
  world.restart({ policy, digestKey });
  return Object.assign(world, { episodes });
}

const heldPaths = ({ holds }) => holds.map(({ path }) => path);

onEveryCdn('a new digest key ends no hold and is no news, and later changes are still seen', async (createWorld) => {
  const world = await withHolds(createWorld);
  await world.scan();
  const { episodes, holds } = await world.scan();
  expect(holds).toHaveLength(world.episodes.length);
  expect(episodes).toMatchObject(world.episodes.map(({ id, cameBetween }) => ({ id, cameBetween })));
  expect([world.messages(), world.pages()]).toEqual([[], []]);
  expect((await world.auditActions()).at(-1)).toBe('store.key-replaced');

  world.origin.set('third.example.com');
  expect(heldPaths(await world.scan())).not.toContainEqual(world.origin.path);
});

onEveryCdn('a plain value that changed while the key was lost ends its hold', async (createWorld) => {
  const world = await withHolds(createWorld);
  world.setting.set(43);
  const held = heldPaths(await world.scan());
  expect(held).toContainEqual(world.origin.path);
  expect(held).not.toContainEqual(world.setting.path);
});

onEveryCdn('holds outlast a CDN that cannot be read after the key was replaced', async (createWorld) => {
  const world = await withHolds(createWorld);
  world.simulator.faults.on({ path: /./ }).respond(403);
  expect((await world.scan()).verdicts.health).toBe('unknown');
  world.simulator.faults.clear();
  world.clock.advance(600_000);
  const { holds, statuses } = await world.scan();
  expect(statuses).not.toContain('unknown');
  expect(holds).toHaveLength(world.episodes.length);
});

onEveryCdn('a secret that a failed apply left in state is still no drift', async (createWorld) => {
  const world = await createWorld();
  const policy = { ...NO_POLICY, secrets: [{ path: world.origin.path }] };
  world.restart({ policy });
  await world.scan();
  world.failApply('typo.example.com');
  await world.scan();
  const by = { actor: 'ana', at: world.clock.now() };
  await world.store.transaction((store) => carryOverToKey(store, createMask(digestKey), by));
  world.restart({ policy, digestKey });
  await world.scan();
  expect((await world.scan()).episodes).toMatchObject([{ problem: { rule: 'apply-incomplete' } }]);
});

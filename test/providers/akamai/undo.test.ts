import { expect, test } from 'vitest';
import { behavior, findRule, rule } from '../../../mocks/akamai/trees.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createAkamaiWorld, loseRules, shortenTtl, TTL } from './world.ts';

async function after(edit) {
  const world = await createAkamaiWorld();
  world.account.change(world.id, edit);
  await world.scan();
  return Object.assign(world, {
    active: () => ['STAGING', 'PRODUCTION'].map((network) => world.account.activeVersion(world.id, network)),
    repair: async (offer = 'restore-rules') => runToEnd(world, await world.prepare(offer)),
    prepareUndo: ({ id }) => world.engine.repairs.prepareUndo(id, 'ben'),
  });
}

const hotfix = { rules: (root) => void root.children.unshift(rule('Hotfix', { behaviors: [behavior('http3')] })) };

test.each([
  [0, true],
  [3_600_000, false],
])('an undo after %i ms goes back to the replaced version, with fast fallback: %s', async (elapsedMs, isFast) => {
  const world = await after(shortenTtl);
  const repair = await world.repair();
  world.clock.advance(elapsedMs);
  const undone = await runToEnd(world, await world.prepareUndo(repair));
  expect([undone.status, world.active(), (await world.scan()).paths]).toEqual(['succeeded', [2, 2], [TTL]]);
  expect(world.account.activations(world.id, 'PRODUCTION').at(-1).isFastFallback).toBe(isFast);
});

test.each(['fast-fallback', 'activate-good'])('%s can be undone', async (offer) => {
  const world = await after(loseRules);
  await runToEnd(world, await world.prepareUndo(await world.repair(offer)));
  expect(world.active()).toEqual([2, 2]);
});

test('an undo keeps a later change to something else', async () => {
  const world = await after(shortenTtl);
  const repair = await world.repair();
  world.account.change(world.id, hotfix);
  await runToEnd(world, await world.prepareUndo(repair));
  expect([world.active(), (await world.scan()).paths.sort()]).toEqual([
    [5, 5],
    ['added rules > Hotfix', TTL],
  ]);
});

test('an undo refuses to wipe out a later change to what was restored, and names it', async () => {
  const world = await after(loseRules);
  const repair = await world.repair();
  world.account.as('cleo').change(world.id, { rules: (root) => void findRule(root, 'API').behaviors.pop() });
  expect(await world.prepareUndo(repair)).toMatchObject({
    blocker: expect.stringMatching(/changed rules › API since.*v4.*cleo/),
    plan: { steps: [] },
  });
});

test('an undo lapses when production moves before it is confirmed', async () => {
  const world = await after(shortenTtl);
  const undo = await world.prepareUndo(await world.repair());
  world.account.change(world.id, hotfix);
  expect([(await world.confirm(undo)).status, world.active()]).toEqual(['lapsed', [4, 4]]);
});

test('an undo leaves what someone has put on staging since', async () => {
  const world = await after(shortenTtl);
  const repair = await world.repair();
  world.account.change(world.id, hotfix, ['STAGING']);
  await runToEnd(world, await world.prepareUndo(repair));
  expect(world.active()).toEqual([4, 2]);
});

test('rolling back a paused repair returns what it displaced from staging', async () => {
  const world = await after(shortenTtl);
  world.account.change(world.id, hotfix, ['STAGING']);
  const paused = await world.confirm(await world.prepare('restore-rules'));
  expect(world.active()).toEqual([4, 2]);
  await runToEnd(world, await world.prepareUndo(paused));
  expect(world.active()).toEqual([3, 2]);
});

test('a repair whose activation failed has nothing to undo', async () => {
  const world = await after(loseRules);
  world.account.nextActivation('fail');
  expect((await world.prepareUndo(await world.repair('activate-good'))).blocker).toMatch(/nothing to undo/);
});

test('Activate says beforehand that it cannot be undone', async () => {
  const world = await after(shortenTtl);
  world.account.deactivate(world.id);
  const repair = await world.repair('reactivate');
  expect(repair.plan.irreversible).toEqual([expect.stringMatching(/never switches a property off/)]);
  expect((await world.prepareUndo(repair)).blocker).toBe(repair.plan.irreversible[0]);
});

// What the code asks for is a difference's third value, and ends what state has absorbed once that is sure.

import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/time/clock.ts';
import { fastly } from './cdns/fastly.ts';
import { onEveryCdn } from './contract.ts';
import { codeFor, withCode } from './with-code.ts';

const ORIGIN = 'hotfix.example.net';
const absorbedIn = ({ report }) => report.resources.flatMap(({ absorbed }) => absorbed);

/** The edit is made, and an hour later a refresh copies it into state. */
async function absorb(createWorld, edit = (world) => world.origin.set(ORIGIN)) {
  const world = withCode(await createWorld());
  const before = world.origin.get();
  await world.scan();
  edit(world);
  const drifted = await world.scan();
  world.clock.advance(HOUR);
  world.writeState(world.resources());
  const view = await world.scan();
  expect(new Set(view.outcomes.slice(-1))).toEqual(new Set(['open']));
  return { world, before, drifted, view, kept: codeFor(world.resources()) };
}

onEveryCdn('a difference shows what the code asks for, as the code moves', async (createWorld) => {
  const { world, before, drifted, view, kept } = await absorb(createWorld);
  expect([drifted.differences[0].declared, absorbedIn(view)[0].declared]).toEqual([
    { value: before },
    { value: before },
  ]);

  world.commit(kept.replaceAll(ORIGIN, 'third.example.net'));
  const later = await world.scan();
  expect([later.outcomes, absorbedIn(later)[0].declared]).toEqual([['open'], { value: 'third.example.net' }]);
});

for (const [name, edit] of Object.entries({
  'a value': undefined,
  'a number': (world) => world.setting.set(42),
  'an addition': (world) => world.extra.add(),
}))
  onEveryCdn(`${name} that state absorbed ends as applied once the code has it`, async (createWorld) => {
    const { world, kept } = await absorb(createWorld, edit);
    world.commit(kept);
    const view = await world.scan();
    expect([view.outcomes, absorbedIn(view), view.verdicts.health]).toEqual([['applied'], [], 'in-sync']);
  });

onEveryCdn('a difference that state does not have yet stays open when the code has it', async (createWorld) => {
  const world = withCode(await createWorld());
  world.origin.set(ORIGIN);
  world.commit(codeFor(world.resources()));
  const { outcomes, differences } = await world.scan();
  expect([outcomes, differences[0].declared]).toEqual([['open'], { value: ORIGIN }]);
});

const through = (kept, reference) => kept.replaceAll(ORIGIN, `\${${reference}}`);
const withVariable = (kept, body) => `${through(kept, 'var.origin')}variable "origin" {\n${body}\n}\n`;

for (const [name, codeOf] of Object.entries({
  'takes it from a data source': (kept) => through(kept, 'data.other_host.it.name'),
  'takes it from a variable that is set elsewhere': (kept) => withVariable(kept, ''),
  'leaves it out': (kept) => kept.replace(new RegExp(`^.*${ORIGIN}.*\n`, 'gm'), ''),
  'has no such resource': () => '',
  'is broken': (kept) => `${kept}resource {`,
}))
  onEveryCdn(`nothing ends while the code ${name}`, async (createWorld) => {
    const { world, kept } = await absorb(createWorld);
    world.commit(codeOf(kept));
    expect((await world.scan()).outcomes).toEqual(['open']);
  });

onEveryCdn(
  'a default that a pipeline may override ends nothing, unless it was changed to that',
  async (createWorld) => {
    const world = await createWorld();
    const original = world.origin.get();
    world.origin.set(ORIGIN);
    const withDefault = (value) => withVariable(codeFor(world.resources()), `default = "${value}"`);
    const [same, other] = [withDefault(ORIGIN), withDefault(original)];
    await withCode(world, same).scan();
    world.clock.advance(HOUR);
    world.writeState(world.resources());
    expect((await world.scan()).outcomes).toEqual(['open']);

    world.commit(other);
    await world.scan();
    world.commit(same);
    expect((await world.scan()).outcomes).toEqual(['applied']);
  },
);

onEveryCdn('what the code asks for is masked where the code or the configuration says so', async (createWorld) => {
  const secret = 'hidden.example.net';
  const world = await createWorld();
  const policy = { labels: {}, standby: [], ignores: [], secrets: [{ path: world.origin.path }], trustedPushes: [] };
  world.origin.set(ORIGIN);
  const kept = codeFor(world.resources());
  withCode(world, withVariable(kept, `default = "${secret}"\nsensitive = true`));
  expect(JSON.stringify(await world.scan())).not.toContain(secret);

  world.commit(kept.replaceAll(ORIGIN, secret));
  world.restart({ policy });
  const view = await world.scan();
  expect(view.differences[0].declared.value.kind).toBe('secret');
  expect(JSON.stringify(view)).not.toContain(secret);
});

async function outcomesOncePatched(createWorld, edit) {
  const { world } = await absorb(createWorld, edit);
  const { patch } = await world.engine.code.patch(world.service);
  world.repository.commit(Object.fromEntries(patch.files.map(({ path, after }) => [path, after])));
  return (await world.scan()).outcomes;
}

onEveryCdn('the patch that keeps an absorbed value ends it', async (createWorld) => {
  expect(await outcomesOncePatched(createWorld, undefined)).toEqual(['applied']);
});

test('a new block may leave out what is the default, and nothing else', async () => {
  const add = ({ account }) => account.change('shop', { backend: [{ name: 'north', address: ORIGIN, weight: 7 }] });
  expect(await outcomesOncePatched(fastly.createWorld, add)).toEqual(['applied']);

  const { world, kept } = await absorb(fastly.createWorld, add);
  world.commit(kept.replace('weight = 7\n', ''));
  expect((await world.scan()).outcomes).toEqual(['open']);
});

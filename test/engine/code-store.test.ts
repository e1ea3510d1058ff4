import { expect, test } from 'vitest';
import { codeOfAll } from '../../src/engine/code/named-code.ts';
import { MemoryRepository } from '../../src/repositories/memory.ts';
import { createWorld } from '../support/world.ts';

const STATE = 'prod.tfstate';

async function worldWithCode() {
  const repository = new MemoryRepository({}, 'acme/edge on main');
  const world = await createWorld({ code: [codeOfAll(repository)] });
  world.writeState();
  const [{ type, name, module }] = JSON.parse(world.states[0].text).resources;
  expect(module).toBeUndefined();
  const write = (comment) =>
    repository.commit({ 'main.tf': `resource "${type}" "${name}" {\n  comment = "${comment}"\n}\n` });
  write('first');
  const { codeStore, views } = world.engine;
  const comment = (store = codeStore) => store.of(STATE).code?.valueAt(`${type}.${name}`, ['comment']).value;
  return { world, repository, codeStore, write, comment, status: () => views.sources().code[0] };
}

test('code is loaded again when it moves, and only that is announced', async () => {
  const { world, codeStore, write, comment } = await worldWithCode();
  await world.scan();
  await codeStore.refresh();
  const { code } = codeStore.of(STATE);
  let changes = 0;
  codeStore.onChange(() => changes++);
  await codeStore.refresh();
  expect([codeStore.of(STATE).code === code, changes, comment()]).toEqual([true, 0, 'first']);
  write('second');
  await codeStore.current(STATE);
  expect([changes, comment()]).toEqual([1, 'second']);
});

test.each([
  ['broken HCL', (repository) => repository.commit({ 'main.tf': 'resource "a" "b" {\n  x = = 1\n' }), 'main.tf'],
  ['a refused token', (repository) => Object.assign(repository, { fault: 'It was refused.' }), 'It was refused.'],
])('after %s, scans go on with the last good code, and no patch is made from it', async (_what, spoil, cause) => {
  const { world, repository, codeStore, write, comment, status } = await worldWithCode();
  await world.scan();
  await codeStore.refresh();
  spoil(repository);
  await expect(codeStore.current(STATE)).rejects.toThrow(cause);
  expect([(await world.scan()).statuses, comment()]).toEqual([['in-sync'], 'first']);
  expect(status().fault ?? status().roots[0].fault).toContain(cause);
  expect(await world.engine.views.fleet()).toMatchObject({ faults: [], hasCodeFault: true });
  const { checks } = (await world.engine.diagnose()).subjects.find(({ scope }) => scope === 'code');
  expect(checks).toEqual([{ status: 'failed', message: expect.stringContaining(cause) }]);

  repository.fault = undefined;
  write('mended');
  await codeStore.refresh();
  expect([codeStore.of(STATE).fault, comment()]).toEqual([undefined, 'mended']);
  expect((await world.engine.views.fleet()).hasCodeFault).toBeUndefined();
});

test('a repository that never answers delays no scan', async () => {
  const world = await createWorld({ code: [codeOfAll({ name: 'slow', tree: () => new Promise(() => {}) })] });
  world.writeState();
  void world.engine.codeStore.refresh();
  expect((await world.scan()).statuses).toEqual(['in-sync']);
  expect(world.engine.views.sources().code[0].roots).toMatchObject([{ isLoaded: false, fault: undefined }]);
});

test("code that lacks most of a state's resources is warned of", async () => {
  const { world, repository, codeStore, status } = await worldWithCode();
  await world.scan();
  await codeStore.refresh();
  expect(status().roots[0].warnings).toEqual([]);
  repository.commit({ 'main.tf': 'resource "other" "thing" {}\n' });
  await codeStore.refresh();
  expect(status().roots[0].warnings).toEqual([expect.stringContaining(`not look like the code of ${STATE}`)]);
});

test('a replica that does not scan has the code too', async () => {
  const { world, comment } = await worldWithCode();
  await world.scan();
  await world.engine.leaderStatus.post();
  world.restart();
  await world.engine.leaderStatus.read();
  await world.engine.codeStore.refresh();
  expect(comment(world.engine.codeStore)).toBe('first');
});

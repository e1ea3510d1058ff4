// Keeping a live value changes the code where that value is written, or says why not.
import { expect, test } from 'vitest';
import { subjectOf } from '../../src/core/diff/keys.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { loadCodeOnce } from '../../src/engine/code/code-store.ts';
import { keepInCode } from '../../src/engine/code/keep.ts';
import { codeOfAll } from '../../src/engine/code/named-code.ts';
import { MemoryRepository } from '../../src/repositories/memory.ts';
import { codeOfState, withCode } from '../support/code.ts';
import { runToEnd } from '../support/repairs.ts';
import { fastly } from './cdns/fastly.ts';
import { onEveryCdn } from './contract.ts';

const changedLines = ({ files }, mark) =>
  files.flatMap(({ diff }) => diff.split('\n').slice(2)).filter((line) => line.startsWith(mark));

async function coded(createWorld) {
  const world = await createWorld();
  world.writeState(world.resources());
  const code = withCode(world, world.resources());
  await world.scan();
  return { world, ...code };
}

onEveryCdn('a patch changes the lines of what was chosen, and its apply ends the drift', async (createWorld) => {
  const { world, merge, apply } = await coded(createWorld);
  world.origin.set('moved.example.com');
  world.setting.set(42);
  const { report } = await world.scan();
  const subjects = report.resources.flatMap(({ key, differences }) =>
    differences.filter(({ live }) => live === 42).map((one) => subjectOf(key, one)),
  );
  const chosen = await world.engine.code.view(world.service, { subjects });
  expect(chosen).toMatchObject({ patch: { subjects }, snippets: [], notes: [] });
  expect(changedLines(chosen.patch, '+').filter((line) => /42|moved/.test(line))).toEqual([
    expect.stringContaining('42'),
  ]);

  merge((await world.engine.code.patch(world.service)).patch);
  const merged = await world.engine.code.view(world.service);
  expect([merged.patch, merged.snippets, merged.notes]).toEqual([undefined, [], [expect.stringContaining('already')]]);
  await apply();
  expect((await world.scan()).paths).toEqual([]);
});

onEveryCdn('what a refresh has absorbed is patched too', async (createWorld) => {
  const { world } = await coded(createWorld);
  world.origin.set('moved.example.com');
  await world.scan();
  world.clock.advance(HOUR);
  await world.scan();
  world.writeState(world.resources());
  expect((await world.scan()).paths).toEqual([]);
  const { patch } = await world.engine.code.view(world.service);
  expect(changedLines(patch, '+').join()).toContain('"moved.example.com"');
});

onEveryCdn('so is what a repair has set against state', async (createWorld) => {
  const { world, repository } = await coded(createWorld);
  const intended = world.origin.get();
  world.origin.set('moved.example.com');
  await world.scan();
  world.clock.advance(HOUR);
  await world.scan();
  world.writeState(world.resources());
  const asInState = codeOfState(world.resources());
  const offer = (await world.scan()).report.offers.find(({ id }) => id.startsWith('restore'));
  await runToEnd(world, await world.engine.repairs.prepare({ service: world.service, offer: offer.id }, 'ana'));
  await world.scan();
  repository.commit({ 'main.tf': asInState });
  const { patch } = await world.engine.code.view(world.service);
  expect(changedLines(patch, '+').join()).toContain(`"${intended}"`);
});

onEveryCdn('code that has moved on keeps its snippet, with the reason and the line', async (createWorld) => {
  const { world, repository } = await coded(createWorld);
  const text = repository.files['main.tf'].replaceAll(`"${world.origin.get()}"`, '"next.example.com"');
  repository.commit({ 'main.tf': text });
  world.origin.set('moved.example.com');
  await world.scan();
  const { patch, snippets } = await world.engine.code.view(world.service);
  expect([patch, snippets.length, snippets[0].code]).toEqual([undefined, 1, expect.stringContaining('moved.example')]);
  expect(text.split('\n')[snippets[0].reasons[0].location.line - 1]).toContain('next.example.com');
});

onEveryCdn('a repository that cannot be read leaves the snippets, and says so', async (createWorld) => {
  const { world, repository } = await coded(createWorld);
  world.setting.set(42);
  await world.scan();
  repository.fault = 'The branch is gone.';
  const reason = expect.stringContaining('The branch is gone.');
  expect(await world.engine.code.view(world.service)).toMatchObject({
    repository: { fault: reason },
    snippets: [{ code: expect.stringContaining('42'), reasons: [{ reason }] }],
  });
});

for (const [what, main] of [
  ['uses', 'module "edge" {\n  source = "../module"\n}\n'],
  ['may use', 'module "edge" {'],
])
  onEveryCdn(`a module that another state ${what} is left alone`, async (createWorld) => {
    const world = await createWorld();
    const files = { 'prod/main.tf': 'module "edge" {\n  source = "../module"\n}\n', 'test/main.tf': main };
    const repository = new MemoryRepository({ ...files, 'module/main.tf': codeOfState(world.resources()) });
    world.writeState([]);
    world.states.push({ name: 'test.tfstate', text: world.states[0].text });
    world.writeState(world.resources().map((resource) => ({ ...resource, module: 'module.edge' })));
    const rootOf = ({ name }) => ({ module: name.split('.')[0], varFiles: [] });
    world.restart({ code: [{ ...codeOfAll(repository), rootOf }] });
    world.setting.set(42);
    await world.scan();
    const { patch, snippets } = await world.engine.code.view(world.service);
    expect(patch).toBeUndefined();
    expect(JSON.stringify(snippets[0].reasons)).toMatch(/\btest\b/);
  });

onEveryCdn('a field and its place in code lead to each other', async (createWorld) => {
  const { world, repository } = await coded(createWorld);
  const { provider, resources } = await world.engine.views.inStates(world.service);
  const { code } = await world.engine.codeStore.current('prod.tfstate');
  const { path } = world.origin;
  const resource = resources.find(
    ({ fields }) => path.reduce((at, key) => at?.entries?.[key], fields) === world.origin.get(),
  );
  const steps = provider.codePath(resource, path);
  const { line } = code.locate(resource.address, steps);
  expect(repository.files['main.tf'].split('\n')[line - 1]).toContain(world.origin.get());
  expect(provider.fieldPaths(resource, steps.slice(0, 1))).toEqual([path.slice(0, 1)]);
});

test('what another root calls sensitive is masked in a file that both read', async () => {
  const world = await fastly.createWorld();
  const host = JSON.stringify(world.origin.get());
  const repository = new MemoryRepository({
    'shop/main.tf': `variable "host" {}\n${codeOfState(world.resources()).replace(host, 'var.host')}`,
    'logs/main.tf': 'variable "dd" {\n  sensitive = true\n}\n',
    'common.tfvars': `host = ${host}\n\ndd = "hush"\n`,
  });
  world.origin.set('moved.example.com');
  const [{ stateName }] = (await world.scan()).report.resources;
  const rootOf = ({ name }) => ({ module: name === stateName ? 'shop' : 'logs', varFiles: ['common.tfvars'] });
  const codeStore = await loadCodeOnce(
    { code: [{ name: 'code', repository, rootOf }], transport: world },
    { sources: [], states: [{ name: stateName }, { name: 'logs' }] },
  );
  const mask = createMask(new Uint8Array(32));
  const { view } = await keepInCode(await world.engine.views.inStates(world.service), { codeStore, mask });
  expect(view.patch.files[0].diff).toContain('dd = "‹secret');
  expect(view.patch.download).not.toContain('hush');
});

// Driftline does not see -var or TF_VAR_, so state must show that the code is read with the right variables.
import { expect, test } from 'vitest';
import { withCode } from '../support/code.ts';
import { fastly } from './cdns/fastly.ts';
import { onEveryCdn } from './contract.ts';

onEveryCdn("code that is read with another environment's variables is not patched", async (createWorld) => {
  const world = await createWorld();
  world.writeState(world.resources());
  const { repository } = withCode(world, world.resources());
  world.setting.set(42);
  world.origin.set('moved.example.com');
  const { report } = await world.scan();
  const text = repository.files['main.tf'].replaceAll(`\n  name = "${report.name}"`, '\n  name = "staging"');
  repository.commit({ 'main.tf': text });
  const { patch, snippets } = await world.engine.code.view(world.service);
  expect(patch).toBeUndefined();
  expect(snippets[0].reasons[0].reason).toContain('another name');
});

test("a root variable's default gets an element only where state has all the others", async () => {
  const world = await fastly.createWorld();
  world.writeState(world.resources());
  const { repository } = withCode(world, world.resources());
  const blocks = /^ {2}domain \{\n[^}]*\}\n/gm;
  const text = repository.files['main.tf'];
  const names = text.match(blocks).map((block) => /name = (".*")/.exec(block)[1]);
  const dynamic = 'dynamic "domain" {\nfor_each = var.domains\ncontent { name = domain.value }\n}\n';
  const main = text.replace(blocks, (block) => (block.includes(names[0]) ? dynamic : ''));
  world.account.change('shop', { domain: [{ name: 'new.example.com' }] });
  await world.scan();
  const patchWith = async (domains) => {
    repository.commit({ 'main.tf': `variable "domains" { default = [${domains}] }\n${main}` });
    return (await world.engine.code.patch(world.service)).patch?.files[0].after;
  };
  expect(await patchWith([])).toBeUndefined();
  expect(await patchWith(names)).toContain('"new.example.com"]');
});

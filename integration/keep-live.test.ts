// Real Terraform reads generated HCL. `terraform_data` is built in, so no provider and no network is needed.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { printHcl } from '../src/core/codegen/languages.ts';
import { attribute, list, mapping, note } from '../src/core/codegen/syntax.ts';
import { Names } from '../src/core/codegen/text.ts';
import { createAkamaiWorld, shortenTtl } from '../test/providers/akamai/world.ts';
import { createAzureWorld } from '../test/providers/azure/world.ts';
import { hostileText, SEED } from '../test/support/code.ts';
import { createWorld } from '../test/support/world.ts';
import { execute } from './azure/command.ts';

async function terraformWith(configuration: string): Promise<(...args: string[]) => Promise<string>> {
  const prefix = process.env.TERRAFORM_PREFIX;
  if (!prefix) throw new Error('TERRAFORM_PREFIX is not set. Run `npm run test:integration`.');
  const cwd = await mkdtemp(join(tmpdir(), 'driftline-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  await writeFile(join(cwd, 'main.tf'), `${configuration}\n`);
  const env = { HOME: cwd, CHECKPOINT_DISABLE: '1', TF_CLI_ARGS: '-no-color', TF_INPUT: '0' };
  return async (...args) => {
    const { exit, stdout, stderr } = await execute(join(prefix, 'bin/terraform'), args, { cwd, env });
    if (exit !== 0) throw new Error(`terraform ${args[0]} exited with ${exit}.\n${stderr.slice(0, 2000)}`);
    return stdout;
  };
}

test('hostile text evaluates back to itself, as a value, a key and inside JSON', async () => {
  const texts = fc.sample(hostileText, { seed: SEED, numRuns: 1500 });
  const cases = texts.map((text) => {
    const item = mapping([note(text), { ...attribute(text, text), remark: text }]);
    return mapping([attribute('plain', item), attribute('json', { kind: 'json', document: item })]);
  });
  const members = [
    attribute('input', list(cases)),
    attribute('triggers_replace', { kind: 'variable', path: ['"\n${'], type: 'string' }),
  ];
  const { code, declarations } = printHcl({ type: 'terraform_data', name: 'it' }, members, new Names());
  expect(code).toContain('<<EOT_');

  const terraform = await terraformWith(`${declarations}\n${code}`);
  await terraform('plan', '-out=plan', '-var=it=hush');
  const [{ change }] = JSON.parse(await terraform('show', '-json', 'plan')).resource_changes;

  const read = change.after.input.map(({ plain, json }) => [Object.entries(plain), Object.entries(JSON.parse(json))]);
  expect(read).toEqual(texts.map((text) => [[[text, text]], [[text, text]]]));
  expect(change.after_sensitive.triggers_replace).toBe(true);
});

test("each CDN's snippets and import blocks parse", async () => {
  const name = `a"\n} \${b} %{c}`;
  const fastly = await createWorld();
  fastly.account.createService({ id: 'stray', domain: [{ name: 'stray.example.com' }], name });
  fastly.account.change('shop', (draft) => {
    draft.apply({ snippet: [{ name: 'odd', type: 'recv', content: `${name}\nEOT\n` }] });
    draft.apply({ 'logging/datadog': [{ name: 'more', token: 'SECRET' }] });
    draft.remove('header', 'HSTS');
  });
  const akamai = await createAkamaiWorld();
  akamai.account.change(akamai.id, shortenTtl);
  const azure = await createAzureWorld();
  azure.account.update(azure.ids.route('main', 'api'), { customDomains: [{ id: azure.ids.domain('spare') }] });

  const parts: string[] = [];
  for (const { scan, engine, service } of [fastly, akamai, azure]) {
    await scan();
    const { snippets } = await engine.code.view(service);
    expect(snippets).not.toEqual([]);
    parts.push(...snippets.flatMap(({ code, declarations = '' }) => [code, declarations]));
    parts.push(...(await engine.views.imports()).imports.map(({ terraform }) => terraform));
  }
  const terraform = await terraformWith(parts.join('\n'));
  // It fails on a syntax error, and otherwise prints what it read.
  expect(await terraform('fmt', '-write=false', '-list=false')).toContain('resource "azurerm_cdn_frontdoor_route"');
});

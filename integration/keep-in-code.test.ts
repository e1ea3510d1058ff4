// Real Terraform applies a repository, people change Front Door by hand, and the patches make its plan empty again.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createAzureSimulator } from '../mocks/azure/simulator.ts';
import { listen } from '../mocks/listen.ts';
import { subjectOf } from '../src/core/diff/keys.ts';
import { codeOfAll } from '../src/engine/code/named-code.ts';
import { MemoryRepository } from '../src/repositories/memory.ts';
import { filesIn } from '../test/support/code.ts';
import { createWorld } from '../test/support/world.ts';
import { createCertificate } from './azure/certificate.ts';
import { EDGE, HOTFIXES } from './azure/hotfixes.ts';
import { Terraform } from './azure/terraform.ts';

const ROOT = 'envs/prod';
const PAGES = 'module.site["museum"].azurerm_cdn_frontdoor_route.this["pages"]';

async function applied() {
  const azure = createAzureSimulator({ clock: { now: Date.now, sleep: setTimeout }, operationMs: 0 });
  const top = mkdtempSync(join(tmpdir(), 'driftline-keep-'));
  const cwd = join(top, ROOT);
  cpSync(join(import.meta.dirname, 'azure/repository'), top, { recursive: true });
  cpSync(join(import.meta.dirname, 'azure/provider.tf'), join(cwd, 'provider.tf'));
  const repository = new MemoryRepository(filesIn(top));
  const certificate = createCertificate(cwd);
  const { url, close } = await listen(azure.fetch, certificate);
  onTestFinished(() => close().then(() => rmSync(top, { recursive: true })));
  const terraform = new Terraform(cwd, { url, certificatePath: certificate.path, client: azure.client });
  await terraform.apply();
  for (const { id } of azure.account.list(EDGE.id, 'customDomain')) azure.account.setValidation(id, 'Approved');

  const world = await createWorld();
  world.states[0].text = readFileSync(join(cwd, 'terraform.tfstate'), 'utf8');
  world.restart({
    environment: { DRIFTLINE_AZURE_TOKEN: azure.token, DRIFTLINE_AZURE_URL: 'https://azure.invalid' },
    transport: { fetch: azure.fetch, clock: world.clock, timeoutMs: 10_000 },
    code: [codeOfAll(repository, { module: ROOT })],
  });
  return { account: azure.account, world, repository, terraform, top };
}

/** Each service's differences, and its resources that are gone. */
async function drift({ clock, engine, store }) {
  clock.advance(600_000);
  await engine.scanner.refresh();
  return (await store.services.all()).map(({ report }) => ({
    service: { provider: report.provider, id: report.id },
    subjects: report.resources.flatMap(({ key, status, differences, findings }) =>
      [...differences, ...(status === 'missing' ? findings : [])].map((one) => subjectOf(key, one)),
    ),
  }));
}

test('kept hotfixes leave an empty plan, and formatted code', { timeout: 240_000 }, async () => {
  const { account, world, repository, terraform, top } = await applied();
  expect((await drift(world)).flatMap(({ subjects }) => subjects)).toEqual([]);

  const legacy = account.get(EDGE.origin('museum', 'legacy'));
  const kindOf = new Map<string, string>();
  for (const [kind, make] of Object.entries(HOTFIXES)) {
    make(account);
    for (const subject of (await drift(world)).flatMap(({ subjects }) => subjects))
      if (!kindOf.has(subject)) kindOf.set(subject, kind);
  }
  expect([...new Set(kindOf.values())]).toEqual(Object.keys(HOTFIXES));

  const [patched, fallenBack] = [new Set<string>(), new Map<string, object>()];
  for (const { service } of await drift(world)) {
    const { patch, view } = await world.engine.code.patch(service);
    for (const subject of patch?.subjects ?? []) patched.add(kindOf.get(subject));
    for (const { subjects, ...why } of view.snippets.flatMap(({ reasons }) => reasons))
      for (const subject of subjects) fallenBack.set(kindOf.get(subject), why);
    for (const { path, after } of patch?.files ?? []) {
      repository.commit({ [path]: after });
      writeFileSync(join(top, path), after);
    }
  }
  console.info(`Of ${Object.keys(HOTFIXES).length} kinds of edit, ${patched.size} became patches.`);
  expect(Object.fromEntries(fallenBack)).toMatchObject({
    'a forwarding protocol that the module fixes': {
      location: { file: 'modules/site/main.tf' },
      instances: expect.arrayContaining([PAGES]),
    },
    // The route lists its origins.
    'an origin deleted': { location: { file: `${ROOT}/terraform.tfvars` }, instances: [PAGES] },
  });
  expect([patched.size, fallenBack.size]).toEqual([Object.keys(HOTFIXES).length - 2, 2]);

  // Nobody merges their snippets here, so those two edits are taken back.
  account.update(EDGE.route('tickets', 'app'), { forwardingProtocol: 'HttpsOnly' });
  account.load(legacy);
  await terraform.succeed('fmt', '-check', '-diff', '-recursive', top);
  const { exit, stdout, stderr } = await terraform.plan();
  expect(exit, stdout.replace(/.*Refreshing state.*\n/g, '') + stderr).toBe(0);
});

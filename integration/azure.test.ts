import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { idsAt } from '../mocks/azure/json.ts';
import { createAzureSimulator } from '../mocks/azure/simulator.ts';
import { resourceOf, type StateResource } from '../mocks/azure/terraform.ts';
import { withoutEmpty } from '../mocks/azure/testing/empty.ts';
import { listen } from '../mocks/listen.ts';
import { createCertificate } from './azure/certificate.ts';
import { realChanges, reportedChanges } from './azure/changes.ts';
import type { Place } from './azure/command.ts';
import { check, repairEverything } from './azure/driftline.ts';
import { COVERS, editInPortal, LIBRARY, makeNoise, PAGES, UNMANAGED } from './azure/edits.ts';
import { Terraform } from './azure/terraform.ts';

const RESOURCE_COUNT = 20;

// One story: each test goes on from where the last one left the profile.
describe('a Front Door profile that real Terraform applied', () => {
  const azure = createAzureSimulator({ clock: { now: Date.now, sleep: setTimeout }, operationMs: 0, pageSize: 2 });
  const { account } = azure;
  const cwd = mkdtempSync(join(tmpdir(), 'driftline-front-door-'));
  const stateText = (): string => readFileSync(join(cwd, 'terraform.tfstate'), 'utf8');
  let terraform: Terraform;
  let reader: Place;
  let repairer: Place;
  let stop: (() => Promise<void>) | undefined;

  beforeAll(async () => {
    const certificate = createCertificate(cwd);
    const { url, close } = await listen(azure.fetch, certificate);
    stop = close;
    const env = { HOME: cwd, NODE_EXTRA_CA_CERTS: certificate.path, DRIFTLINE_AZURE_URL: url };
    reader = { cwd, env: { ...env, DRIFTLINE_AZURE_TOKEN: azure.readOnlyToken } };
    repairer = { cwd, env: { ...env, DRIFTLINE_AZURE_TOKEN: azure.token } };
    const configuration = join(import.meta.dirname, 'azure');
    for (const name of readdirSync(configuration).filter((each) => each.endsWith('.tf')))
      copyFileSync(join(configuration, name), join(cwd, name));
    terraform = new Terraform(cwd, { url, certificatePath: certificate.path, client: azure.client });
    await terraform.apply();
    for (const { id } of account.list(LIBRARY.id, 'customDomain')) account.setValidation(id, 'Approved');
  });

  afterAll(async () => {
    await stop?.();
    rmSync(cwd, { recursive: true });
  });

  it("has the state that the simulator's own writer gives it", () => {
    const resources: StateResource[] = JSON.parse(stateText()).resources;
    const real = resources
      .filter(({ type }) => !type.endsWith('_association'))
      .flatMap(({ instances }) => instances.map(({ attributes }) => attributes));
    // A route's origins are in the order of the configuration, which the service never sees.
    const comparable = (attributes: object | undefined): unknown =>
      withoutEmpty({ ...attributes, cdn_frontdoor_origin_ids: null });
    expect(real).toHaveLength(RESOURCE_COUNT - 1);
    expect(real.map(({ id }) => comparable(resourceOf(account, String(id)).instances[0]?.attributes))).toEqual(
      real.map(comparable),
    );
  });

  it('has no drift', async () => {
    const { exit, resources, unmanaged } = await check(reader);
    expect(resources.filter(({ status }) => status !== 'in-sync')).toEqual([]);
    // The code leaves one domain out of its security policy.
    expect(resources.flatMap(({ findings }) => findings)).toMatchObject([
      { rule: 'azure/domain-in-no-security-policy', severity: 'info', path: ['domains', 'covers.example.org'] },
    ]);
    expect([exit, resources.length, unmanaged]).toEqual([0, RESOURCE_COUNT, []]);
  });

  it('still has none where a refresh lists only noise', async () => {
    makeNoise(account);
    const [drift, report] = await Promise.all([terraform.drift(), check(reader)]);
    expect(drift.map(({ address }) => address)).toEqual(
      expect.arrayContaining([
        'azurerm_cdn_frontdoor_endpoint.public',
        'azurerm_cdn_frontdoor_custom_domain.host["catalogue"]',
      ]),
    );
    expect(realChanges(drift)).toEqual([]);
    expect([report.exit, reportedChanges(report)]).toEqual([0, []]);
  });

  it('shows exactly the real changes that a refresh finds, and the origin that a refresh cannot see', async () => {
    editInPortal(account);
    const [drift, report, plan] = await Promise.all([terraform.drift(), check(reader), terraform.plan()]);
    expect(realChanges(drift)).toHaveLength(20);
    expect(reportedChanges(report)).toEqual(realChanges(drift));
    expect(report.unmanaged.map(({ id }) => id.toLowerCase())).toEqual([UNMANAGED.toLowerCase()]);
    expect([report.exit, plan.exit]).toEqual([2, 2]);
  });

  it('leaves Terraform nothing to do after the repairs', { timeout: 120_000 }, async () => {
    const ruleSets = (): string[] => idsAt(account.get(PAGES), 'properties.ruleSets').map((id) => id.toLowerCase());
    const before = { state: stateText(), ruleSets: ruleSets() };
    account.force(COVERS, { fromANewerVersion: 'kept' });
    azure.settings.operationMs = 300;
    azure.requests.clear();

    await repairEverything(repairer);

    const [plan, report] = await Promise.all([terraform.plan(), check(reader)]);
    expect(plan.exit, plan.stdout + plan.stderr).toBe(0);
    expect([report.exit, reportedChanges(report)]).toEqual([0, []]);
    expect(azure.requests.writes().filter(({ status }) => status >= 400)).toEqual([]);
    // What Terraform cannot see must have survived too.
    expect({ state: stateText(), ruleSets: ruleSets() }).toEqual(before);
    expect(account.get(COVERS).properties.fromANewerVersion).toBe('kept');
    expect(account.has(UNMANAGED)).toBe(true);
  });
});

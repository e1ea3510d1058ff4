// `check` on what real providers wrote, from the corpus.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCertificate } from '../../integration/azure/certificate.ts';
import { Terraform } from '../../integration/azure/terraform.ts';
import { CLIENT } from '../../mocks/azure/http/identity.ts';
import { COMMAND, succeed } from '../rig/command.ts';
import { atLeast, atMost, type Figure, inTurn, median, msFor, noted } from '../rig/figures.ts';
import { type Site, withSite } from '../rig/site.ts';

const CORPUS = process.env.DRIFTLINE_CORPUS;

/** The recorded configuration names another address and client. */
const overrideFor = (host: string): string => `provider "azurerm" {
  metadata_host = "${host}"
  tenant_id     = "${CLIENT.tenantId}"
  client_id     = "${CLIENT.clientId}"
}
`;

export function richService(): Promise<Figure[]> {
  return withCorpus('fastly/real-provider/rich', (folder) =>
    withSite(async (site) => {
      await site.ask('replayFastly', join(folder, 'live.json'));
      copyFileSync(join(folder, 'terraform.tfstate'), join(site.cwd, 'terraform.tfstate'));
      const runs = await inTurn(5, () => measure(site, () => succeed(process.execPath, [COMMAND, 'check'], site)));
      return [
        atMost(24, 'check', Math.max(...runs.map(({ calls }) => calls)), 'calls'),
        noted('Its time, whole process', median(runs.map(({ ms }) => ms)), 'ms'),
      ];
    }),
  );
}

export function frontDoor(): Promise<Figure[]> {
  return withCorpus('azure/real-provider/large', (folder) =>
    withSite((site) => besideTerraform(site, folder), createCertificate),
  );
}

async function besideTerraform(site: Site, folder: string): Promise<Figure[]> {
  const { cwd } = site;
  const [url = '', certificatePath] = [site.env.DRIFTLINE_AZURE_URL, join(cwd, 'certificate.pem')];
  await site.ask('loadFrontDoor', join(folder, 'live.no-drift.json'));
  for (const name of ['main.tf', 'terraform.tfstate']) writeFileSync(join(cwd, name), readFileSync(join(folder, name)));
  writeFileSync(join(cwd, 'override.tf'), overrideFor(new URL(url).host));
  const terraform = new Terraform(cwd, { url, certificatePath, client: CLIENT });
  await terraform.succeed('init');

  const place = { cwd, env: { ...site.env, NODE_EXTRA_CA_CERTS: certificatePath } };
  const rounds = await inTurn(7, async () => ({
    theirs: await measure(site, () => terraform.succeed('plan', '-refresh-only')),
    ours: await measure(site, () =>
      succeed(process.execPath, [COMMAND, 'check', '--state', 'terraform.tfstate'], place),
    ),
  }));
  const usual = (tool: 'theirs' | 'ours', key: 'ms' | 'calls'): number =>
    median(rounds.map((round) => round[tool][key]));
  return [
    noted('terraform plan -refresh-only', usual('theirs', 'calls'), 'calls'),
    noted('Its time', usual('theirs', 'ms'), 'ms'),
    atMost(33, 'check', usual('ours', 'calls'), 'calls'),
    noted('Its time, whole process', usual('ours', 'ms'), 'ms'),
    atLeast(3, 'How much faster', usual('theirs', 'ms') / usual('ours', 'ms'), 'times'),
  ];
}

/** Signing in is not a call to the CDN. */
async function measure(site: Site, run: () => Promise<unknown>): Promise<{ ms: number; calls: number }> {
  const ms = await msFor(run);
  const calls = (await site.ask('takeCalls')).filter(({ path }) => !/^\/metadata\/|\/oauth2\//.test(path));
  return { ms, calls: calls.length };
}

async function withCorpus(path: string, work: (folder: string) => Promise<Figure[]>): Promise<Figure[]> {
  if (CORPUS) return work(join(CORPUS, path));
  console.log('  Skipped: DRIFTLINE_CORPUS is not set.');
  return [];
}

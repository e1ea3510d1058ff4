import { fileURLToPath } from 'node:url';
import { ContainerClient, ContainerSASPermissions, StorageSharedKeyCredential } from '@azure/storage-blob';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { listen } from '../mocks/listen.ts';
import { azureBlobSource } from '../src/sources/azure-blob/azure-blob-source.ts';
import {
  APPLYING,
  FREE,
  historyOf,
  PULUMI_LOCK,
  statesIn,
  TERRAFORM_LOCK,
  testContext,
  UPDATING,
} from '../src/sources/object-store/testing.ts';
import { freePorts, LOOPBACK, startServer } from './server.ts';

const KEY = btoa('only-for-tests');
const AZURITE = fileURLToPath(new URL('servers/node_modules/azurite/dist/src/blob/main.js', import.meta.url));

const [port] = await freePorts(1);
const endpoint = `http://${LOOPBACK}:${port}/acme`;
const container = new ContainerClient(`${endpoint}/states`, new StorageSharedKeyCredential('acme', KEY), {
  retryOptions: { maxTries: 1 },
});

const put = (name: string, text: string) => container.getBlockBlobClient(name).upload(text, text.length);
const open = (settings: object, variables: Record<string, string> = { ARM_ACCESS_KEY: KEY }) =>
  azureBlobSource(
    { type: 'azure-blob', storage_account_name: 'acme', container_name: 'states', endpoint, ...settings },
    testContext(variables),
  );

async function sas(permissions: string): Promise<string> {
  const expiresOn = new Date(Date.now() + 600_000);
  const url = await container.generateSasUrl({ permissions: ContainerSASPermissions.parse(permissions), expiresOn });
  return new URL(url).search;
}

beforeAll(() =>
  startServer({
    program: process.execPath,
    args: [
      ...[AZURITE, '--blobHost', LOOPBACK, '--blobPort', String(port)],
      ...['--disableTelemetry', '--inMemoryPersistence', '--skipApiVersionCheck', '--silent'],
    ],
    env: { AZURITE_ACCOUNTS: `acme:${KEY}` },
    probe: () => container.createIfNotExists(),
  }),
);

test('a key gives its workspaces, and a lease is a lock', async () => {
  await put('edge/cdn state', 'default');
  await put('edge/cdn state.old', '');
  await put('edge/cdn stateenv:prod', 'prod');
  const prod = container.getBlobClient('edge/cdn stateenv:prod');
  await prod.setMetadata({ Terraformlockid: btoa(TERRAFORM_LOCK) });
  const lease = prod.getBlobLeaseClient();
  await lease.acquireLease(-1);
  const source = open({ key: 'edge/cdn state' });
  expect(await statesIn(source)).toEqual([
    ['azblob://acme/states/edge/cdn state', 'default', FREE],
    ['azblob://acme/states/edge/cdn stateenv:prod', 'prod', APPLYING],
  ]);
  await lease.breakLease(0);
  expect((await source.list())[1].lock).toEqual(FREE);
});

test('a prefix gives Terraform states and Pulumi stacks, with a SAS that only reads', async () => {
  await put('team/cdn.tfstateenv:eu', 'eu');
  await put('team-b/cdn.tfstate', '');
  await put('team/.pulumi/stacks/site/prod.json', 'stack');
  await put('team/.pulumi/locks/organization/site/prod/1.json', PULUMI_LOCK);
  expect(await statesIn(open({ prefix: 'team', sas_token: { env: 'SAS' } }, { SAS: await sas('rl') }))).toEqual([
    ['azblob://acme/states/team/.pulumi/stacks/site/prod.json', 'stack', UPDATING],
    ['azblob://acme/states/team/cdn.tfstateenv:eu', 'eu', FREE],
  ]);
});

test('a listing goes past its first page', async () => {
  for (const index of [1, 2, 3, 4, 5]) await put(`many/${index}.tfstate`, '{}');
  // A full page is 5,000 blobs. A SAS does not sign the query, so a relay can ask Azurite for smaller ones.
  let pages = 0;
  const relay = await listen(async ({ url }) => {
    pages++;
    const { pathname, search } = new URL(url);
    const response = await fetch(new URL(`${pathname}${search}&maxresults=2`, endpoint));
    return new Response(await response.text(), { headers: { 'content-type': 'application/xml' } });
  });
  onTestFinished(relay.close);
  const source = open({ prefix: 'many', endpoint: `${relay.url}/acme` }, { ARM_SAS_TOKEN: await sas('rl') });
  expect(await source.list()).toHaveLength(5);
  expect(pages).toBe(3);
});

test('the version follows the content, and snapshots that differ are history', async () => {
  for (const text of ['first', 'second', 'second', 'third']) {
    await put('cdn.tfstate', text);
    await container.getBlobClient('cdn.tfstate').createSnapshot();
  }
  const source = open({ key: 'cdn.tfstate' });
  const [[before], [same]] = [await source.list(), await source.list()];
  expect(await historyOf(before)).toEqual(['second', 'first']);
  await put('cdn.tfstate', 'fourth');
  const [after] = await source.list();
  expect([same.version === before.version, after.version === before.version]).toEqual([true, false]);
  expect(await historyOf(after, 2)).toEqual(['third', 'second']);
});

test('a SAS that may not list is explained, and not shown', async () => {
  const { message } = await open({}, { ARM_SAS_TOKEN: await sas('r') })
    .list()
    .catch((error) => error);
  expect(message).toContain('a SAS that may read and list');
  expect(message).not.toContain('sig=');
});

test.each([
  [{ container_name: 'absent' }, KEY, 'no such container'],
  [{ key: 'absent' }, KEY, 'no state at this key'],
  [{}, btoa('wrong'), 'Check the credentials'],
])('%j is explained', async (settings, key, cause) => {
  await expect(open(settings, { ARM_ACCESS_KEY: key }).list()).rejects.toThrow(cause);
});

// One service, through the real engine and the simulator, from every format.
import { describe, expect, test } from 'vitest';
import {
  aclEntriesResource,
  dictionaryItemsResource,
  serviceResource,
  snippetContentResource,
  stateDocument,
} from '../../mocks/fastly/terraform.ts';
import { secret, stackExport, stackResource } from '../../mocks/formats/pulumi.ts';
import { savedByPowerShell } from '../../mocks/formats/saving.ts';
import { plan, shownState, stateV3, upgradedState } from '../../mocks/formats/terraform.ts';
import { memorySource } from '../../src/sources/memory.ts';
import { createWorld, EAST, SHOP } from '../support/world.ts';

const everything = (account) => [
  serviceResource(account, 'shop'),
  dictionaryItemsResource(account, 'shop', 'flags'),
  aclEntriesResource(account, 'shop', 'office'),
  snippetContentResource(account, 'shop', 'blocklist'),
];

/** Restarts the engine on one file. */
function watch(world, file) {
  const source = memorySource('memory', () => [{ name: 'prod.tfstate', text: String(file) }]);
  const withBytes = (handle) => (typeof file === 'string' ? handle : { ...handle, read: async () => file });
  world.restart({ sources: [{ ...source, list: async () => (await source.list()).map(withBytes) }] });
}

const WRITERS = {
  'version 3': (stored) => stateV3(stored),
  attributes_flat: upgradedState,
  'show -json': shownState,
  'a plan whose refresh saw the drift': plan,
  Pulumi: (stored) => stackExport(stored.map((resource) => stackResource(resource))),
  'Pulumi, omitting what is empty': (stored) =>
    stackExport(stored.map((resource) => stackResource(resource, { sparse: true }))),
  'Pulumi, with the backends as one secret': (stored) => {
    const [service, ...others] = stored.map((resource) => stackResource(resource));
    service.outputs.backends = secret({ plaintext: JSON.stringify(service.outputs.backends) });
    return stackExport([service, ...others]);
  },
};

describe.each(Object.entries(WRITERS))('%s', (_, write) => {
  test('shows nothing for an untouched service, and then the differences that version 4 shows', async () => {
    const service = {
      ...SHOP,
      header: [],
      dictionary: [{ name: 'flags', items: { 'www.example.com': 'on', camelCase: '1' } }],
    };
    const world = await createWorld({ service });
    const { account } = world;
    account.enableProduct('shop', 'ddos_protection');
    const stored = everything(account);
    watch(world, write(stored, stored));
    expect(await world.scan()).toMatchObject({ statuses: Array(4).fill('in-sync'), rules: [] });

    account.change('shop', (draft) => {
      draft.recreateBackend(EAST, { weight: 9, shield: 'lhr-uk' });
      draft.apply({ header: [{ name: 'debug', type: 'response', action: 'set', dst: 'http.X', src: '"1"' }] });
      draft.apply({ 'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }] });
    });
    account.putItems('shop', 'flags', { 'www.example.com': 'off' });
    watch(world, stateDocument(stored));
    const expected = await world.scan();
    expect(expected.paths).toHaveLength(6);
    watch(world, write(stored, everything(account)));
    const found = await world.scan();
    const compared = found.differences.map((difference) => ({ ...difference, declared: undefined }));
    expect(new Set(compared)).toEqual(new Set(expected.differences));
    expect(JSON.stringify(found)).not.toContain('SECRET');
  });
});

test('a service that was renamed and switched off is repaired from a Pulumi export saved by PowerShell', async () => {
  const world = await createWorld();
  const { account } = world;
  const service = stackResource(serviceResource(account, 'shop'), {
    importID: 'shop',
    ignoreChanges: ['versionComment', 'dynamicsnippets'],
    sourcePosition: 'project:///index.ts#30,18',
  });
  // An import leaves alone what the API cannot report.
  service.outputs.activate = null;
  const items = stackResource(dictionaryItemsResource(account, 'shop', 'flags'), { parent: service.urn });
  watch(world, savedByPowerShell(stackExport([service, items])));
  account.change('shop', (draft) => {
    draft.remove('header', 'HSTS');
    draft.apply({ snippet: [{ name: 'by_an_app', type: 'recv', dynamic: true, content: '# app' }] });
  });
  account.rename('shop', 'shop (old)');
  world.clock.advance(60_000);
  account.deactivate('shop');

  const view = await world.scan();
  expect(view).toMatchObject({
    paths: ['changed name', 'removed header > HSTS'],
    rules: ['fastly/service-deactivated'],
  });
  expect(view.report.resources.find(({ address }) => address === service.urn)).toMatchObject({
    sourcePosition: 'index.ts:30',
    ignored: [
      { path: ['version_comment'], differences: [] },
      { path: ['dynamicsnippet'], differences: [{ kind: 'added' }] },
    ],
  });

  expect((await world.confirm(await world.prepare('activate'))).status).toBe('succeeded');
  expect((await world.confirm(await world.prepare('restore-name'))).status).toBe('succeeded');
  expect([account.activeVersion('shop'), account.name('shop')]).toEqual([2, 'shop']);
});

test.each(['still lists', 'has absorbed'])(
  'a dropped backend that a 0.11 state %s is put back, with its new weight',
  async (when) => {
    const world = await createWorld();
    const { account } = world;
    const write = () => stateV3([serviceResource(account, 'shop', { legacy: true })]);
    const before = write();
    account.change('shop', (draft) => draft.recreateBackend(EAST, { weight: 9 }));
    watch(world, when === 'still lists' ? before : write());

    expect(await world.scan()).toMatchObject(
      when === 'still lists'
        ? { paths: [`changed backend > ${EAST} > weight`, `removed director > pool > backends > ${EAST}`], rules: [] }
        : { paths: [], rules: ['fastly/backend-dropped-from-director'] },
    );
    expect((await world.confirm(await world.prepare('add-members:pool'))).status).toBe('succeeded');
    expect(account.members('shop', 'pool').toSorted()).toEqual([EAST, 'west']);
    expect(Number(account.objects('shop', 'backend').find(({ name }) => name === EAST).weight)).toBe(9);
  },
);

describe('what a Pulumi stack does not tell', () => {
  const sealed = secret({ ciphertext: 'AAAA' });

  async function scanEdited(edit, service = SHOP) {
    const world = await createWorld({ service });
    const resource = stackResource(serviceResource(world.account, 'shop'));
    const deployment = { secrets_providers: { type: 'cloud' } };
    edit(resource.outputs, deployment, resource);
    watch(world, stackExport([resource], deployment));
    return world.scan();
  }

  test('a field that its provider release lacks is not compared', async () => {
    const service = { ...SHOP, backend: SHOP.backend.map((backend) => ({ ...backend, prefer_ipv6: true })) };
    const view = await scanEdited(
      (outputs) => delete outputs.backends.find(({ name }) => name === 'west').preferIpv6,
      service,
    );
    expect(view).toMatchObject({ statuses: ['in-sync'], notCompared: ['backend > west > prefer_ipv6'] });
  });

  test('one sealed secret is a field not compared', async () => {
    const view = await scanEdited((outputs) => Object.assign(outputs.loggingDatadogs[0], { token: sealed }));
    expect(view).toMatchObject({ statuses: ['in-sync'], notCompared: ['logging_datadog > dd > token'] });
  });

  test.each([
    ['a sealed block', (outputs) => Object.assign(outputs, { backends: sealed })],
    ["a sealed element's name", (outputs) => Object.assign(outputs.headers[0], { name: sealed })],
    ['a sealed flag that decides what is compared', (outputs) => Object.assign(outputs, { activate: sealed })],
    ['no outputs', (_, __, resource) => Object.assign(resource, { outputs: {} })],
    [
      'a pending operation',
      (outputs, deployment, resource) => {
        outputs.name = 'half-way';
        deployment.pending_operations = [{ type: 'updating', resource }];
      },
    ],
  ])('%s makes the resource unknown', async (_, edit) => {
    expect(await scanEdited(edit)).toMatchObject({ statuses: ['unknown'], paths: [] });
  });
});

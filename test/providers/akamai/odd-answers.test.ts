// Answers that are missing, forbidden or of another shape cost only what rests on them.
import { describe, expect, test } from 'vitest';
import {
  edgeHostnameResource,
  hostnameBucketResource,
  includeActivationResource,
  includeResource,
} from '../../../mocks/akamai/terraform.ts';
import { defaultRule, minimalTree } from '../../../mocks/akamai/trees.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createAkamaiWorld, editingAnswers, shortenTtl, TTL } from './world.ts';

const given = (edit, options = {}) => createAkamaiWorld({ wrapFetch: editingAnswers(edit), ...options });

describe.each([403, 404])('where what is not in a group answers %i,', (absentStatus) => {
  test('an include that has moved is found', async () => {
    const world = await createAkamaiWorld({ settings: { absentStatus } });
    const { account } = world;
    const id = account.createInclude({ name: 'shared', rules: defaultRule() });
    world.record(includeResource(account, id), includeActivationResource(account, id, 'PRODUCTION'));
    account.move(id, account.createGroup('Other'));
    expect((await world.scan(id)).paths).toEqual(['changed group_id']);
  });

  test('a deleted property is told as far as that shows it', async () => {
    const world = await createAkamaiWorld({ settings: { absentStatus }, property: { activate: [] } });
    world.account.delete(world.id);
    const expected =
      absentStatus === 404
        ? { status: 'missing' }
        : { status: 'unknown', reason: expect.stringMatching(/deleted, or moved/) };
    expect((await world.scan()).report.resources).toMatchObject([expected]);
    await world.engine.scanner.refresh(world.service);
    expect((await world.view()).report.resources).toMatchObject([expected]);
  });
});

describe('a 500 for the hostnames of a version', () => {
  const settings = { failsOnNoHostnames: true };

  test.each([
    [[], ['hostnames']],
    [['PRODUCTION'], []],
  ])('that has none is no fault (active on %j)', async (activate, notCompared) => {
    const world = await createAkamaiWorld({ settings, property: { hostnames: [], activate } });
    expect(await world.scan()).toMatchObject({ verdicts: { health: 'in-sync' }, notCompared });
  });

  test('is no outage where the list of active hostnames is empty too', async () => {
    const world = await given((body, path) => /prp_\d+\/hostnames$/.test(path) && body.hostnames.items.splice(0));
    world.akamai.faults.on({ path: /versions\/1\/hostnames/ }).respond(500);
    expect((await world.scan()).verdicts.health).toBe('unknown');
  });

  test('that has some leaves them unknown until they are read, and the rules compared', async () => {
    const world = await createAkamaiWorld();
    world.account.change(world.id, { ...shortenTtl, hostnames: ['www.example.com'] });
    const mend = world.akamai.faults.on({ path: /versions\/2\/hostnames/ }).respond(500);
    expect(await world.scan()).toMatchObject({ statuses: ['unknown', 'unknown'], paths: [TTL], offers: [] });
    mend();
    expect((await world.scan()).paths).toEqual(['removed hostnames > shop.example.com', TTL]);
  });
});

test.each([
  ['hostname', ({ hostnames }) => hostnames?.items.push({ name: 'x' }), /items\[1]\.cnameFrom is missing/, [TTL]],
  [
    'TLS setting',
    ({ hostnames }) => hostnames && Object.assign(hostnames.items[0], { mtls: 'on' }),
    /mtls is not/,
    [TTL],
  ],
  [
    'rule',
    ({ rules }) => rules?.children.push(7),
    /rules\.children\[\d+] is a number/,
    ['removed hostnames > shop.example.com'],
  ],
])('an odd %s leaves the other part of the version compared', async (_, edit, reason, paths) => {
  const world = await given((body, path) => path.includes('/versions/2/') && edit(body));
  world.account.change(world.id, { ...shortenTtl, hostnames: ['www.example.com'] });
  const view = await world.scan();
  expect(view.report.resources[0]).toMatchObject({ status: 'unknown', reason: expect.stringMatching(reason) });
  expect(view.paths).toEqual(paths);
});

test("an odd property in a group's list is unknown, and its neighbours are not", async () => {
  const world = await given(({ properties }) => {
    for (const one of properties?.items ?? []) if (one.propertyName !== 'site') one.productionVersion = 'v1';
  });
  world.account.createProperty({ name: 'stray', rules: minimalTree() });
  expect((await world.scan()).verdicts.health).toBe('in-sync');
  expect((await world.engine.views.fleet()).unmanaged).toMatchObject([{ name: 'stray', serving: 'unknown' }]);
});

test('an odd version number of a managed property is neither an outage nor green', async () => {
  const world = await given(
    ({ properties }) => properties && Object.assign(properties.items[0], { productionVersion: {} }),
  );
  expect(await world.scan()).toMatchObject({ rules: [], verdicts: { health: 'unknown', serving: 'unknown' } });
});

test('fields that no verdict rests on may have any shape', async () => {
  const world = await given(({ properties, versions, activations }) => {
    for (const one of [properties, versions, activations].flatMap((list) => list?.items ?? []))
      for (const key of ['assetId', 'updatedByUser', 'updatedDate', 'etag', 'fallbackInfo']) one[key] = [7];
  });
  world.account.change(world.id, shortenTtl);
  expect((await world.scan()).paths).toEqual([TTL]);
  expect((await runToEnd(world, await world.prepare('restore-rules'))).status).toBe('succeeded');
});

test('a draft that is not understood in the list of versions is not taken to be unchanged', async () => {
  const world = await given(({ versions }) => versions?.items.fill(null), { property: { activate: [] } });
  await world.scan();
  world.account.edit(world.id, 1, shortenTtl);
  expect((await world.scan()).paths).toEqual([TTL]);
});

test.each([
  ['INACTIVE', ['in-sync', 'in-sync', 'in-sync']],
  ['ACTIVE', ['unknown', 'unknown', 'in-sync']],
])(
  'an odd activation that is %s leaves the property, its activation and its edge hostname %j',
  async (status, statuses) => {
    const world = await given(({ activations }) => activations?.items.push({ status, network: 'PRODUCTION' }));
    world.record(edgeHostnameResource(world.account, world.account.createEdgeHostname('www.example.com.edgekey.net')));
    expect((await world.scan()).statuses).toEqual(statuses);
  },
);

describe('a bucket', () => {
  test('whose entries have other keys is unknown, and not empty', async () => {
    const world = await given(({ hostnames }) => hostnames?.items.fill({ cnameFrom: 'www.example.com' }, 0, 1), {
      property: { bucket: true },
    });
    world.record(hostnameBucketResource(world.account, world.id, 'PRODUCTION'));
    expect(await world.scan()).toMatchObject({ statuses: ['in-sync', 'in-sync', 'unknown'], paths: [], rules: [] });
  });

  test.each(['in-list', 'at-top'])(
    'has its changes read to the last page, with the link %s',
    async (nextLinkOfChanges) => {
      const world = await createAkamaiWorld({
        settings: { nextLinkOfChanges, hostnamesPerPage: 1 },
        property: { bucket: true },
      });
      const { account, id } = world;
      world.record(hostnameBucketResource(account, id, 'PRODUCTION'));
      account.changeBucket(id, 'PRODUCTION', { add: ['new.example.com'] });
      await world.scan();
      await runToEnd(world, await world.prepare('restore-bucket-production-all'));
      expect(world.akamai.requests.all().some(({ path }) => /hostname-activations\?.*offset=2/.test(path))).toBe(true);
    },
  );
});

// What a scan costs at the CDN. Its time is the benchmark's business.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createProperties, createServices, siteName } from '../../mocks/large/accounts.ts';
import { loadFrontDoor, replayFastly } from '../../mocks/large/recorded.ts';
import { MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { createAkamaiWorld } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { createTeam } from '../support/team.ts';
import { createWorld } from '../support/world.ts';

async function pathsAskedIn({ requests }, work) {
  requests.clear();
  await work();
  return requests.all().map(({ path }) => path);
}

async function timedScan({ engine, clock }, afterMs = 15 * SECOND) {
  clock.advance(afterMs);
  await Promise.all(engine.views.connections().map((_, connection) => engine.perform({ queue: 'scans', connection })));
  // A turn ends after one interval of real time, so on a slow machine its scan may still be reading.
  await expect.poll(async () => (await engine.views.fleet()).scan.progress, { timeout: MINUTE }).toBeUndefined();
}

async function healths({ engine }) {
  return new Set((await engine.views.fleet()).services.map(({ verdicts }) => verdicts.health));
}

test('1,000 quiet Fastly services cost two calls at most, and an activation costs reads of that service only', {
  tags: 'long',
}, async () => {
  const world = await createWorld();
  world.writeState(createServices(world.account, 1000));
  await timedScan(world);
  expect((await pathsAskedIn(world.fastly, () => timedScan(world))).length).toBeLessThanOrEqual(2);
  expect(await healths(world)).toEqual(new Set(['in-sync']));

  const changed = siteName(999);
  world.account.change(changed, { settings: { default_ttl: 60 } });
  const paths = await pathsAskedIn(world.fastly, () => timedScan(world));
  expect(paths.filter((path) => !path.includes(changed)).length).toBeLessThanOrEqual(2);
  expect((await world.view(changed)).paths).toEqual(['changed default_ttl']);
});

test('500 quiet Akamai properties in 5 groups cost ten calls at most, and draft checks stay within the budget', {
  tags: 'long',
}, async () => {
  const world = await createAkamaiWorld();
  world.writeState(createProperties(world.account, 500, 5));
  await timedScan(world);
  const paths = await pathsAskedIn(world.akamai, () => timedScan(world, MINUTE));
  expect(paths.filter((path) => !/\/(versions|activations)(\?|$)/.test(path)).length).toBeLessThanOrEqual(10);
  expect(paths.length).toBeLessThanOrEqual(30);
  expect(await healths(world)).toEqual(new Set(['in-sync']));
});

test('what open pages ask for costs no call', async () => {
  const team = await createTeam();
  const viewer = await team.signIn('vi', 'viewer');
  team.account.deactivate('shop');
  await team.scan();
  const pages = [
    '/session',
    '/fleet/overview',
    '/fleet/services',
    '/timeline',
    '/sources',
    '/audit',
    '/services/fastly/shop',
  ];
  expect(await pathsAskedIn(team.fastly, () => Promise.all(pages.map((path) => viewer.call(path))))).toEqual([]);
});

describe.skipIf(!CORPUS)('on what the real providers wrote', () => {
  const stateIn = (folder) => readFileSync(join(CORPUS, folder, 'terraform.tfstate'), 'utf8');

  test('the rich Fastly service costs 24 calls at most', async () => {
    const recording = corpusJson('fastly/real-provider/rich/live.json');
    const world = await createWorld();
    let calls = 0;
    const fetch = async (request) => {
      calls++;
      return replayFastly(recording, request);
    };
    world.restart({ transport: { fetch, clock: world.clock } });
    world.states[0].text = stateIn('fastly/real-provider/rich');
    await timedScan(world);
    expect(calls).toBeLessThanOrEqual(24);
    expect(await healths(world)).toEqual(new Set(['in-sync']));
  });

  test('the large Front Door profile costs 33 calls at most', async () => {
    const world = await createAzureWorld();
    loadFrontDoor(world.account, corpusJson('azure/real-provider/large/live.no-drift.json'));
    world.states[0].text = stateIn('azure/real-provider/large');
    expect((await pathsAskedIn(world.azure, () => timedScan(world))).length).toBeLessThanOrEqual(33);
    expect(await healths(world)).toEqual(new Set(['in-sync']));
  });
});

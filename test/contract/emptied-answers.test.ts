// A CDN can answer 200 with nothing in it. One such answer, wherever it falls, is no news.
// @module-tag long
import { expect, test } from 'vitest';
import { hostnameBucketResource } from '../../mocks/akamai/terraform.ts';
import { akamai } from './cdns/akamai.ts';
import { frontDoor } from './cdns/azure.ts';
import { onEveryCdn } from './contract.ts';

/** Empties the outermost lists, or with `depth` those that lie within that many others. */
function emptied(body, depth = 0) {
  if (Array.isArray(body)) return depth === 0 ? [] : body.map((item) => emptied(item, depth - 1));
  if (typeof body !== 'object' || body === null) return body;
  return Object.fromEntries(Object.entries(body).map(([key, value]) => [key, emptied(value, depth)]));
}

/** Restarts the world behind a network that passes each answer through `world.alter`. */
function withFaultyAnswers(world) {
  const fetch = async (request) => {
    const answer = await world.simulator.fetch(request);
    if (answer.status !== 200) return answer;
    return Response.json(world.alter(request.url, await answer.json()), { headers: answer.headers });
  };
  const { restart } = world;
  world.alter = (_, body) => body;
  world.restart = () => restart({ transport: { fetch, clock: world.clock, timeoutMs: 500 } });
  world.restart();
  return world;
}

const isList = (url) => !/Microsoft\./i.test(url) || /\/(\w+s)\?/.test(url);

/** Scans once for each answer of a first scan that can be emptied, in a new world. */
async function forEachEmptiedAnswer(create, check) {
  const sound = withFaultyAnswers(await create());
  const cases = new Map();
  sound.alter = (url, body) => {
    const depths = /\/service\?/.test(url) ? [0, 1] : [0];
    for (const depth of isList(url) ? depths : [])
      if (JSON.stringify(emptied(body, depth)) !== JSON.stringify(body)) cases.set(`${depth} ${url}`, { url, depth });
    return body;
  };
  await sound.scan();
  expect(cases.size).toBeGreaterThan(2);

  for (const { url, depth } of cases.values()) {
    const world = withFaultyAnswers(await create());
    let times = 1;
    world.alter = (asked, body) => (asked === url && times-- > 0 ? emptied(body, depth) : body);
    const first = await world.scan();
    expect(times, url).toBeLessThan(1);
    await check(world, first, url);
  }
}

async function expectNoNews(world, first, url) {
  expect(first.episodes, url).toEqual([]);
  for (const step of [() => {}, world.restart]) {
    step();
    expect(await world.scan(), url).toMatchObject({ verdicts: { health: 'in-sync' }, episodes: [] });
  }
}

onEveryCdn('one emptied answer opens no episode, and leaves nothing behind', async (createWorld) => {
  await forEachEmptiedAnswer(async () => {
    const world = await createWorld();
    world.writeState(world.resources(), world.part());
    return world;
  }, expectNoNews);
});

onEveryCdn('one emptied answer does not hide an outage', async (createWorld) => {
  const create = async () => {
    const world = await createWorld();
    world.switchOff();
    world.writeState(world.resources());
    return world;
  };
  await forEachEmptiedAnswer(create, async (world, first, url) => {
    expect(['down', 'unknown'], url).toContain(first.verdicts.health);
    expect((await world.scan()).verdicts.health, url).toBe('down');
  });
});

test('an emptied hostname bucket opens no episode', async () => {
  await forEachEmptiedAnswer(async () => {
    const world = await akamai.createWorld({ property: { bucket: true } });
    world.record(hostnameBucketResource(world.account, world.id, 'PRODUCTION'));
    return world;
  }, expectNoNews);
});

test.each(['origin', 'route'])('an emptied list of %ss that no state manages is no outage', async (kind) => {
  await forEachEmptiedAnswer(
    async () => {
      const world = await frontDoor.createWorld();
      world.writeState(world.resources().filter(({ type }) => type !== `azurerm_cdn_frontdoor_${kind}`));
      return world;
    },
    (_, first, url) => expect(first.verdicts.health, url).not.toBe('down'),
  );
});

const OF_A_VERSION = { Fastly: /\/details\?/, Akamai: /\/hostnames\?/, 'Front Door': /\/origins\?/ };

onEveryCdn('false drift that was believed and kept ends at a restart, or at Refresh', async (createWorld, cdn) => {
  for (const heal of [(world) => world.restart(), (world) => world.engine.scanner.refresh(world.service)]) {
    const world = withFaultyAnswers(await createWorld());
    world.alter = (url, body) => (OF_A_VERSION[cdn].test(url) ? emptied(body) : body);
    expect((await world.scan()).verdicts.health).not.toBe('in-sync');
    world.alter = (_, body) => body;
    await heal(world);
    expect((await world.scan()).verdicts.health).toBe('in-sync');
  }
});

onEveryCdn('standing drift adds no call to a quiet scan', async (createWorld) => {
  const world = await createWorld();
  const callsOfQuietScan = async () => {
    await world.scan();
    world.simulator.requests.clear();
    await world.scan();
    return world.simulator.requests.all().length;
  };
  const inSync = await callsOfQuietScan();
  world.setting.set(42);
  expect(await callsOfQuietScan()).toBe(inSync);
});

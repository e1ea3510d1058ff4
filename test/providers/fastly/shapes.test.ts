// What Fastly's own recordings and client show, each way where they leave it open.
import { describe, expect, test } from 'vitest';
import { createServices } from '../../../mocks/large/accounts.ts';
import { HOUR, MINUTE, SECOND } from '../../../src/core/time/clock.ts';
import { FASTLY_KINDS } from '../../../src/providers/fastly/kinds/table.ts';
import { listSize, noteListSize } from '../../../src/providers/fastly/read/list-size.ts';
import { ReadCache } from '../../../src/providers/kit/read/cache.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createWorld, EAST, SHOP } from '../../support/world.ts';
import { versionlessWorld } from './versionless.ts';

const COMPUTE = {
  ...{ id: 'shop', name: 'shop', type: 'wasm', domain: SHOP.domain, package: { name: 'app', source: 'v1' } },
  dictionary: [{ name: 'flags' }],
};

async function restored(world) {
  await world.scan();
  const { status, message } = await runToEnd(world, await world.prepare('restore'));
  return message ?? status;
}

/** Changes Fastly's answers to the matching calls. */
function distort(world, pattern, edit) {
  const fetch = async (request) => {
    const response = await world.fastly.fetch(request);
    if (!pattern.test(request.url)) return response;
    const body = await response.json();
    edit(body);
    return Response.json(body, response);
  };
  world.restart({ transport: { fetch, clock: world.clock, timeoutMs: 500 } });
}

test.each([[undefined], ['Compute details with dictionaries']])(
  'a Compute service is compared: %s',
  async (variant) => {
    const world = await createWorld({ service: COMPUTE });
    if (variant) world.fastly.faults.play(variant);
    expect(await world.scan()).toMatchObject({ statuses: ['in-sync'], notCompared: [] });

    world.account.change('shop', (draft) => draft.remove('dictionary', 'flags'));

    expect((await world.scan()).paths).toEqual(['removed dictionary > flags']);
    expect(world.fastly.requests.all().filter(({ path }) => /director|settings$/.test(path))).toEqual([]);
  },
);

test.each([[undefined], ['details without logs'], ['empty placement is stored']])(
  "a log's placement is given back to Fastly: %s",
  async (variant) => {
    const world = await createWorld();
    if (variant) world.fastly.faults.play(variant);
    world.account.change('shop', { 'logging/datadog': [{ name: 'dd', placement: 'none' }] });

    expect(await restored(world)).toBe('succeeded');
    expect(world.account.object('shop', 'logging/datadog', 'dd').placement).toBeNull();
  },
);

describe('the list of services', () => {
  const account = (services, versions) => Array.from({ length: services }, () => ({ versions: Array(versions) }));

  test.each([
    [1000, 3, 1000, SECOND],
    [200, 500, 30, 50 * SECOND],
  ])('of %i with %i versions each comes in pages of %i', (services, versions, pageSize, leastIntervalMs) => {
    const cache = new ReadCache('fastly', { now: () => 1 });
    noteListSize(cache, account(services, versions), false);
    expect(listSize(cache)).toMatchObject({ pageSize, leastIntervalMs });
  });

  test('is asked for in smaller pages after it fails, and less often once it is heavy', async () => {
    const world = await createWorld();
    const versions = (service) => Array.from({ length: 90_000 }, () => service.versions[0]);
    distort(world, /service\?/, (body) => body.push({ ...body[0], id: 'old', versions: versions(body[0]) }));
    world.fastly.faults.on({ path: /service\?/, times: 1 }).hang();
    for (let scans = 0; scans < 3; scans++) await world.scan();

    const sizes = world.fastly.requests
      .all()
      .flatMap(({ path }) => /^\/service\?.*per_page=(\d+)/.exec(path)?.[1] ?? []);
    expect(sizes).toEqual(['200', '100', '20']);
    expect(world.engine.views.sources().connections[0].intervalMs).toBe(45 * SECOND);
  });
});

test('a spent write limit says when it is reset', async () => {
  const world = await createWorld();
  world.account.deactivate('shop');
  await world.scan();
  const headers = { 'fastly-ratelimit-reset': String((world.clock.now() + HOUR - 10 * MINUTE) / SECOND) };
  world.fastly.faults.on({ method: 'PUT', path: /activate/ }).respond(429, { headers });

  expect((await world.confirm(await world.prepare('activate'))).message).toContain('wait of 50 min');
});

test('a product that the account may not switch off says whom to ask', async () => {
  const world = await versionlessWorld((account) => account.enableProduct('shop', 'brotli_compression'));
  world.account.enableProduct('shop', 'websockets');
  world.fastly.faults.on({ method: 'DELETE', path: /websockets/ }).respond(400);
  const { report } = await world.scan();
  const [{ id: offer, selectable: selection }] = report.offers;

  const repair = await runToEnd(
    world,
    await world.engine.repairs.prepare({ service: world.service, offer, selection }, 'ana'),
  );

  expect(repair).toMatchObject({ status: 'failed', message: expect.stringMatching(/only Fastly's support/) });
});

test("the rewritten provider's shell of a Compute service is not taken for a whole one", () => {
  expect(
    FASTLY_KINDS.recognise({ type: 'fastly_service_compute', attributes: { id: 's', name: 'app', comment: '' } }),
  ).toBeUndefined();
});

test("the content in a dynamic snippet's own block is listed as not compared", async () => {
  const world = await createWorld({ service: { ...SHOP, dynamicsnippet: [{ name: 'blocklist', type: 'recv' }] } });
  world.editState((state) => Object.assign(state.dynamicsnippet[0], { content: 'seed' }));
  expect(await world.scan()).toMatchObject({ paths: [], notCompared: ['dynamicsnippet > * > content'] });
});

describe('an unexpected shape', () => {
  test.each([
    [
      'a block',
      /details/,
      ({ version }) => Object.assign(version.headers[0], { priority: [] }),
      /header › HSTS › priority/,
    ],
    ['a kind of log', /logging\/datadog/, (body) => body.push('odd'), /datadog/],
  ])('in %s leaves the rest of the service compared', async (_, pattern, edit, named) => {
    const world = await createWorld();
    world.account.change('shop', { backend: [{ name: EAST, weight: 9 }] });
    distort(world, pattern, edit);

    const { paths, verdicts, report } = await world.scan();

    expect([paths, verdicts.serving]).toEqual([[`changed backend > ${EAST} > weight`], 'yes']);
    expect(report.resources[0]).toMatchObject({ status: 'unknown', reason: expect.stringMatching(named) });
    world.restart();
    expect((await world.scan()).statuses).toEqual(['drifted']);
  });

  test.each(['domains', 'backends'])('null for %s is not taken for none', async (key) => {
    const world = await createWorld();
    distort(world, /details/, ({ version }) => Object.assign(version, { [key]: null }));
    expect(await world.scan()).toMatchObject({ paths: [], rules: [], verdicts: { health: 'in-sync' } });
  });

  test('in one listed service leaves the others known', async () => {
    const world = await createWorld();
    world.writeState(createServices(world.account, 2));
    const spoil = (service) => service.id === 'site-00000' && Object.assign(service, { versions: 7 });
    distort(world, /service\?|site-00000/, (body) => [body].flat().map(spoil));

    expect((await world.scan('site-00001')).verdicts.health).toBe('in-sync');
    expect((await world.view('site-00000')).verdicts.health).toBe('unknown');
  });

  test('in what is only shown changes nothing', async () => {
    const world = await createWorld();
    distort(world, /service\?/, ([service]) =>
      Object.assign(service.versions[0], { comment: 7, environments: 'none' }),
    );
    expect((await world.scan()).verdicts.health).toBe('in-sync');
  });
});

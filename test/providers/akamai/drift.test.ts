import { describe, expect, test, vi } from 'vitest';
import { createAkamaiSimulator } from '../../../mocks/akamai/simulator.ts';
import {
  activationResource,
  cpCodeResource,
  edgeHostnameResource,
  hostnameBucketResource,
  includeActivationResource,
  includeResource,
  propertyResource,
} from '../../../mocks/akamai/terraform.ts';
import {
  behavior,
  defaultRule,
  include,
  minimalTree,
  rule,
  SITE_SECRETS,
  siteTree,
} from '../../../mocks/akamai/trees.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { nextTurn } from '../../../src/engine/runtime/event-loop.ts';
import { runToEnd } from '../../support/repairs.ts';
import { ccmHostname, createAkamaiWorld, environmentOf, loseRules, shortenTtl, TTL } from './world.ts';

const stages = ({ report }) => report.stages.map(({ version, summary, editedBy }) => [version, summary, editedBy]);

test('an untouched property shows nothing, although its own version numbers lag after an apply', async () => {
  const world = await createAkamaiWorld();
  const { account, id } = world;
  account.change(id, shortenTtl);
  world.writeState(propertyResource(account, id, { lagging: true }), activationResource(account, id, 'PRODUCTION'));
  expect(await world.scan()).toMatchObject({ paths: [], rules: [], verdicts: { health: 'in-sync', serving: 'yes' } });
});

test('a change is told apart as a draft, on staging and as served, with its editor and date', async () => {
  const world = await createAkamaiWorld();
  const { account, id } = world;
  const editedAt = world.clock.now();
  account.as('marco').draft(id, shortenTtl);
  const asDraft = await world.scan();
  expect([asDraft.paths, asDraft.report.stages[2]]).toMatchObject([
    [],
    { version: 'v2', summary: '1 difference from state', editedBy: 'marco', editedAt },
  ]);

  account.activate(id, 2, 'STAGING');
  expect((await world.scan()).paths).toEqual([]);
  account.activate(id, 2, 'PRODUCTION');
  const served = await world.scan();
  expect(served).toMatchObject({ paths: [TTL], statuses: ['drifted', 'in-sync'] });
  expect(stages(served)[0]).toEqual(['v2', '1 difference from state', 'marco']);

  account.activate(id, 1, 'PRODUCTION');
  expect((await world.scan()).outcomes).toEqual(['reverted']);
});

test('a version that state holds and has not activated is pending, and does not hide what is served', async () => {
  const world = await createAkamaiWorld();
  const { account, id } = world;
  account.draft(id, loseRules);
  world.record();
  expect(await world.scan()).toMatchObject({ paths: [], rules: [] });

  account.activate(id, account.draft(id, shortenTtl, 1), 'PRODUCTION');
  expect((await world.scan()).paths).toEqual([TTL]);
});

test('a pending version does not hide what is served when no state holds an activation', async () => {
  const world = await createAkamaiWorld();
  const { account, id } = world;
  const other = account.draft(id, shortenTtl);
  account.draft(id, { note: 'Pending' }, 1);
  world.writeState(propertyResource(account, id));
  account.activate(id, other, 'PRODUCTION');
  expect((await world.scan()).paths).toEqual([TTL]);
});

describe('a rollback from v2, whose rules state holds,', () => {
  async function servingV2() {
    const world = await createAkamaiWorld();
    world.account.change(world.id, shortenTtl);
    world.record();
    await world.scan();
    return world;
  }

  test('is drift when made by hand, and can be repaired although a refresh has recorded it', async () => {
    const world = await servingV2();
    world.account.activate(world.id, 1, 'PRODUCTION');
    expect((await world.scan()).paths).toEqual([TTL]);
    world.clock.advance(3_600_000);
    await world.scan();
    world.record();
    const view = await world.scan();
    expect(view).toMatchObject({ paths: [], outcomes: ['open'] });
    expect(view.report.resources[0].absorbed).toMatchObject([{ state: '1m' }]);

    expect((await runToEnd(world, await world.prepare('restore-rules'))).status).toBe('succeeded');
    expect(world.account.rules(world.id, 'PRODUCTION')).toEqual(world.account.rules(world.id, 2));
    expect(await world.scan()).toMatchObject({ paths: [], outcomes: ['repaired'] });
  });

  test('is no drift when made through Terraform, until v2 is served again', async () => {
    const world = await servingV2();
    world.account.activate(world.id, 1, 'PRODUCTION');
    world.record();
    expect(await world.scan()).toMatchObject({ paths: [], episodes: [], verdicts: { health: 'in-sync' } });
    world.account.activate(world.id, 2, 'PRODUCTION');
    expect((await world.scan()).differences).toMatchObject([{ live: '1m' }]);
    world.account.activate(world.id, 1, 'PRODUCTION');
    expect((await world.scan()).outcomes).toEqual(['reverted']);
  });

  test('is drift when state has it and it never took effect', async () => {
    const world = await servingV2();
    const { account, id } = world;
    const activation = activationResource(account, id, 'PRODUCTION', { attributes: { version: 1 } });
    world.writeState(propertyResource(account, id), activation);
    expect(await world.scan()).toMatchObject({ paths: [TTL], offers: expect.arrayContaining(['restore-rules']) });
  });
});

test('a moved or renamed rule that is put back ends as reverted', async () => {
  const world = await createAkamaiWorld();
  world.account.change(world.id, {
    rules: (root) => void root.children.push(Object.assign(root.children.shift(), { name: 'Speed' })),
  });
  expect((await world.scan()).paths).toEqual(['moved rules > Performance', 'changed rules > Performance > name']);
  world.account.activate(world.id, 1, 'PRODUCTION');
  expect((await world.scan()).outcomes).toEqual(['reverted', 'reverted']);
});

describe('lost rules', () => {
  test('are reported once per subtree, with a tally and no secret', async () => {
    const world = await createAkamaiWorld();
    world.account.as('dana').change(world.id, { rules: (root) => void root.children.splice(0) });
    const view = await world.scan();
    const [{ tree, findings }] = view.report.resources;
    expect([view.paths.length, tree.summary, findings]).toMatchObject([
      7,
      expect.stringMatching(/^14 rules and \d+ behaviors lost$/),
      [{ rule: 'akamai/rules-lost', by: 'dana' }],
    ]);
    for (const secret of Object.values(SITE_SECRETS)) expect(JSON.stringify(view)).not.toContain(secret);
  });

  test('are not blamed on whoever changed something else afterwards', async () => {
    const world = await createAkamaiWorld();
    world.account.as('dana').change(world.id, loseRules);
    world.account.as('lee').change(world.id, { rules: (root) => void Object.assign(root, { comments: 'Later' }) });
    const [{ rule, by }] = (await world.scan()).report.resources[0].findings;
    expect({ rule, by }).toEqual({ rule: 'akamai/rules-lost', by: undefined });
  });

  test('are plain differences below the share, which can be set', async () => {
    const world = await createAkamaiWorld();
    world.account.change(world.id, { rules: (root) => void root.children.splice(2, 1) });
    expect(await world.scan()).toMatchObject({ paths: ['removed rules > Streaming'], rules: [] });
    world.restart({
      environment: environmentOf(world.akamai.credentials, { DRIFTLINE_AKAMAI_RULES_LOST_SHARE: '25%' }),
    });
    expect((await world.scan()).rules).toEqual(['akamai/rules-lost']);
  });

  test('are not lost when an apply moves them into an include', async () => {
    const world = await createAkamaiWorld();
    const shared = world.account.createInclude({ name: 'shared', rules: defaultRule({}) });
    world.account.change(world.id, {
      rules: (root) => void root.children.splice(0, 7, rule('Shared', { behaviors: [include(shared)] })),
    });
    world.record();
    expect((await world.scan()).rules).toEqual([]);
  });

  test.each([
    ['holds them', (moved) => moved, []],
    ['is empty', () => [], ['akamai/rules-lost']],
  ])('are looked for in a new include that state has, and that %s', async (_, keep, expected) => {
    const world = await createAkamaiWorld();
    const moved = siteTree().children.slice(0, 7);
    const shared = world.account.createInclude({ name: 'shared', rules: defaultRule({ children: keep(moved) }) });
    world.account.change(world.id, {
      rules: (root) => void root.children.splice(0, 7, rule('Shared', { behaviors: [include(shared)] })),
    });
    world.record(includeResource(world.account, shared));
    expect((await world.scan()).rules).toEqual(expected);
  });

  test('are found in history when the apply itself lost them, and stay found after another apply', async () => {
    const world = await createAkamaiWorld();
    for (const edit of [loseRules, { note: 'Unrelated' }]) {
      world.account.change(world.id, edit);
      world.record();
      expect(await world.scan()).toMatchObject({ paths: [], rules: ['akamai/rules-lost'] });
    }
  });
});

test('a deactivated property is critical, also once a refresh has dropped its activation', async () => {
  const world = await createAkamaiWorld();
  world.account.deactivate(world.id, 'PRODUCTION');
  const down = { rules: ['akamai/not-active'], offers: ['reactivate'], verdicts: { serving: 'no', health: 'down' } };
  expect(await world.scan()).toMatchObject(down);
  world.writeState(propertyResource(world.account, world.id));
  expect(await world.scan()).toMatchObject(down);
});

test.each([
  ['fail', 'akamai/activation-failed'],
  ['hang', 'akamai/activation-stuck'],
])('an activation that does not end well (%s) is found, although no list shows it', async (outcome, rule) => {
  const world = await createAkamaiWorld();
  const version = world.account.draft(world.id, shortenTtl);
  await world.scan();
  world.account.activate(world.id, version, 'PRODUCTION', { durationMs: 60_000, outcome });
  world.clock.advance(6_000_000);
  expect(await world.scan()).toMatchObject({ paths: [], rules: [rule] });
});

describe('an include', () => {
  const withTag = (tag) => defaultRule({ behaviors: [behavior('cacheTag', { tag })] });

  async function setUp() {
    const world = await createAkamaiWorld();
    const { account, id } = world;
    const include = account.createInclude({ name: 'shared', rules: withTag('a') });
    account.change(id, { rules: siteTree({ include }) });
    world.record(includeResource(account, include), includeActivationResource(account, include, 'PRODUCTION'));
    return { world, account, include };
  }

  test('that drifts is a difference of its own and a finding on the property that serves it', async () => {
    const { world, account, include } = await setUp();
    expect((await world.scan()).rules).toEqual([]);

    account.change(include, { rules: withTag('b') });
    expect(await world.scan()).toMatchObject({ paths: [], rules: ['akamai/include-drifted'] });
    expect((await world.view(include)).paths).toEqual(['changed rules > behaviors > cacheTag > tag']);
  });

  test('is read once in a scan, for its own row and for the property', async () => {
    const { world, account, include } = await setUp();
    await world.scan();
    account.draft(include);
    world.akamai.requests.clear();
    await world.scan();
    const reads = world.akamai.requests.all().flatMap(({ path }) => (path.includes(`${include}/`) ? path : []));
    expect(reads.map((path) => path.split('?')[0].split('/').at(-1)).sort()).toEqual([
      'activations',
      'rules',
      'versions',
    ]);
  });

  test('stays masked where it once was, when only its property is refreshed', async () => {
    const { world, account, include } = await setUp();
    world.restart({ policy: { ...NO_POLICY, secrets: [{ path: ['rules', 'behaviors', 'cacheTag', 'tag'] }] } });
    await world.scan();
    world.restart();
    account.change(include, { rules: withTag('for-our-eyes') });
    const put = vi.spyOn(world.store.archive, 'put');
    await world.engine.scanner.refresh(world.service);
    const archived = put.mock.calls.filter(([service]) => service.includes(include));
    expect(archived).not.toEqual([]);
    expect(JSON.stringify(archived)).not.toContain('for-our-eyes');
  });

  test('that has lost its rules stays a finding when only its property is refreshed', async () => {
    const { world, account, include } = await setUp();
    const applied = async (rules) => {
      account.change(include, { rules });
      world.record(includeResource(account, include), includeActivationResource(account, include, 'PRODUCTION'));
      return (await world.scan()).rules;
    };
    await applied(defaultRule({ children: [rule('One'), rule('Two')] }));
    await applied(withTag('a'));
    expect(await applied(withTag('b'))).toEqual(['akamai/include-drifted']);
    await world.engine.scanner.refresh(world.service);
    expect((await world.view()).rules).toEqual(['akamai/include-drifted']);
  });
});

describe('edge hostnames and CP codes', () => {
  async function setUp() {
    const world = await createAkamaiWorld();
    const { account, id } = world;
    const [edge, cpCode] = [account.createEdgeHostname('video.example.com.edgekey.net'), account.createCpCode('Video')];
    account.change(id, {
      rules: siteTree({ cpCode }),
      hostnames: [{ cnameFrom: 'video.example.com', cnameTo: 'video.example.com.edgekey.net' }],
    });
    world.record(edgeHostnameResource(account, edge), cpCodeResource(account, cpCode));
    return { world, edge, cpCode };
  }

  test('are compared with the property that uses them', async () => {
    const { world, edge, cpCode } = await setUp();
    expect((await world.scan()).statuses).toEqual(['in-sync', 'in-sync', 'in-sync', 'in-sync']);
    world.account.updateEdgeHostname(edge, { ipVersionBehavior: 'IPV6_PERFORMANCE' });
    world.account.renameCpCode(cpCode, 'Other');
    await world.engine.scanner.refresh(world.service);
    expect((await world.view()).paths).toEqual(['changed ip_behavior', 'changed name']);
  });

  test('are read again by the next scan while they differ, and otherwise wait for their turn', async () => {
    const { world, edge, cpCode } = await setUp();
    world.account.renameCpCode(cpCode, 'Other');
    expect((await world.scan()).paths).toEqual(['changed name']);
    world.account.renameCpCode(cpCode, 'Video');
    world.account.updateEdgeHostname(edge, { ipVersionBehavior: 'IPV6_PERFORMANCE' });
    expect((await world.scan()).paths).toEqual([]);
    world.clock.advance(600_000);
    expect((await world.scan()).paths).toEqual(['changed ip_behavior']);
  });

  test.each([
    ['IPV6_COMPLIANCE', []],
    ['IPV6_PERFORMANCE', []],
    ['IPV4', ['changed ip_behavior']],
  ])("take state's IPV6_IPV4_DUALSTACK for what it means, against %s", async (ipVersionBehavior, paths) => {
    const { world, edge } = await setUp();
    world.account.updateEdgeHostname(edge, { ipVersionBehavior });
    const attributes = { ip_behavior: 'IPV6_IPV4_DUALSTACK', https_service_binding: 'H2' };
    world.record(edgeHostnameResource(world.account, edge, { attributes }));
    expect(await world.scan()).toMatchObject({ paths, notCompared: ['https_service_binding'] });
  });

  test('that answer 403 are unknown, never missing', async () => {
    const { world } = await setUp();
    world.akamai.faults.on({ path: /edgehostnames/ }).respond(403);
    expect(await world.scan()).toMatchObject({ statuses: ['in-sync', 'in-sync', 'unknown', 'in-sync'], episodes: [] });
  });
});

test("a bucket's hostnames are read page by page", async () => {
  const world = await createAkamaiWorld({
    property: { bucket: true, hostnames: undefined },
    settings: { hostnamesPerPage: 2 },
  });
  const { account, id } = world;
  account.changeBucket(id, 'PRODUCTION', { add: ['a', 'b', 'c', 'd', 'e'].map((name) => `${name}.example.com`) });
  world.record(hostnameBucketResource(account, id, 'PRODUCTION'));
  expect((await world.scan()).verdicts.health).toBe('in-sync');
  account.changeBucket(id, 'PRODUCTION', { remove: ['e.example.com'] });
  expect((await world.scan()).paths).toEqual(['removed hostnames > e.example.com']);
  account.changeBucket(id, 'PRODUCTION', { remove: ['a', 'b', 'c', 'd'].map((name) => `${name}.example.com`) });
  expect((await world.scan()).verdicts).toMatchObject({ serving: 'no', health: 'down' });
});

test('a Pulumi stack gives the same differences as a Terraform state', async () => {
  const world = await createAkamaiWorld({ property: { hostnames: [ccmHostname(), 'shop.example.com'] } });
  const camel = (value) =>
    Array.isArray(value)
      ? value.map(camel)
      : value && typeof value === 'object'
        ? Object.fromEntries(
            Object.entries(value).map(([key, inner]) => [
              key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
              camel(inner),
            ]),
          )
        : value;
  const tokens = ['akamai:index/property:Property', 'akamai:properties/propertyActivation:PropertyActivation'];
  world.account.change(world.id, { note: 'Second' });
  world.record();
  const resources = JSON.parse(world.states[0].text).resources.map(({ instances: [{ attributes }] }, index) => {
    const outputs = { ...camel(attributes), readVersion: 1 };
    for (const hostname of outputs.hostnames ?? [])
      for (const block of ['ccmCertificates', 'mtls', 'tlsConfiguration']) hostname[block] = hostname[block][0];
    return {
      urn: `urn:pulumi:prod::edge::${tokens[index]}::site`,
      type: tokens[index],
      custom: true,
      id: attributes.id,
      inputs: {},
      outputs,
    };
  });
  world.states[0].text = JSON.stringify({ version: 3, deployment: { manifest: {}, resources } });
  world.account.change(world.id, { ...shortenTtl, hostnames: [ccmHostname({ mtls: undefined })] });
  expect(await world.scan()).toMatchObject({
    paths: ['removed hostnames > shop.example.com', 'removed hostnames > www.example.com > mtls', TTL],
    report: { notes: [expect.stringContaining('names v2')] },
  });
});

describe('the account', () => {
  test('costs one list call per group on a quiet scan, and lists what no state manages', async () => {
    const world = await createAkamaiWorld();
    const groupId = world.account.createGroup('Other');
    world.account.createProperty({ name: 'stray', rules: minimalTree(), groupId });
    await world.scan();
    world.akamai.requests.clear();
    await world.scan();
    expect(world.akamai.requests.all().map(({ path }) => path.split('?')[0])).toEqual([
      '/papi/v1/properties',
      '/cps/v2/enrollments',
    ]);
    expect((await world.engine.views.fleet()).unmanaged).toMatchObject([{ provider: 'akamai', name: 'stray' }]);
  });

  test('is asked for no more than the configured share of its limit', async () => {
    const world = await createAkamaiWorld();
    const ids = Array.from({ length: 10 }, (_, n) =>
      world.account.createProperty({ name: `p${n}`, rules: minimalTree() }),
    );
    world.record(ids.map((id, n) => propertyResource(world.account, id, { name: `p${n}` })));
    // A minute that jumps by while a request is on its way would outdate its signature.
    const sent = [];
    const sleep = async (ms) => {
      await nextTurn();
      await Promise.all(sent);
      world.clock.advance(ms);
    };
    world.restart({
      environment: environmentOf(world.akamai.credentials, { DRIFTLINE_AKAMAI_BUDGET_SHARE: '1%' }),
      transport: {
        clock: { ...world.clock, sleep },
        fetch: (request) => sent[sent.push(world.akamai.fetch(request)) - 1],
      },
    });
    const start = world.clock.now();
    await world.engine.scanner.refresh();
    const [burst, calls] = [10, world.akamai.requests.all().filter(({ path }) => path.startsWith('/papi/')).length];
    expect(calls).toBeGreaterThan(40);
    expect((world.clock.now() - start) / 60_000).toBeGreaterThanOrEqual(calls - burst);
  });

  test('is waited for when Terraform has used up its requests', async () => {
    const world = await createAkamaiWorld();
    world.akamai.spendRequests(1000);
    await world.engine.scanner.refresh();
    expect(world.akamai.requests.all().map(({ status }) => status)).toContain(429);
    expect((await world.view()).verdicts.health).toBe('in-sync');
  });

  test('is reached through an .edgerc section with its account switch key', async () => {
    const world = await createAkamaiWorld();
    const client = world.akamai.addClient({ accountSwitchKey: '1-ABC:1-DEF' });
    const lines = ['host', 'client_token', 'client_secret', 'access_token'].map((key) => `${key} = ${client[key]}`);
    const withFile = (...more) =>
      world.restart({
        environment: { AKAMAI_EDGERC_SECTION: 'papi' },
        readFile: () => ['[papi]', ...lines, ...more].join('\n'),
      });
    withFile('account_key = 1-ABC:1-DEF');
    expect((await world.scan()).verdicts.health).toBe('in-sync');
    withFile();
    expect((await world.scan()).verdicts.health).toBe('unknown');
  });

  test.each([
    [
      /refused the credentials/,
      (world) => ({ environment: environmentOf({ ...world.akamai.credentials, client_secret: 'wrong' }) }),
    ],
    [/Set AKAMAI_HOST/, (world) => ({ environment: environmentOf({ ...world.akamai.credentials, host: '' }) })],
    [/Put them in ~\/.edgerc/, () => ({ environment: {} })],
    [
      /clock/,
      (world) => ({
        transport: {
          fetch: createAkamaiSimulator({ clock: { ...world.clock, now: () => 0 } }).fetch,
          clock: world.clock,
        },
      }),
    ],
  ])('that cannot be read is unknown, with its cause: %s', async (cause, options) => {
    const world = await createAkamaiWorld();
    world.restart(options(world));
    expect(await world.scan()).toMatchObject({
      statuses: ['unknown', 'unknown'],
      unknownReason: expect.stringMatching(cause),
    });
  });
});

// From random valid profiles to random valid targets. The simulator, which shares no code with the planner, is the judge.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { action } from '../../../mocks/azure/console/rule-parts.ts';
import { profileIds } from '../../../mocks/azure/ids.ts';
import { createAzureSimulator } from '../../../mocks/azure/simulator.ts';
import { createManualClock } from '../../../mocks/clock.ts';
import { NO_ANSWERS, resolveIntent, StepGoesOn } from '../../../src/core/repair/step.ts';
import { createMask } from '../../../src/core/secrets/mask.ts';
import { Gateway } from '../../../src/http/gateway.ts';
import { ArmClient } from '../../../src/providers/azure/api/client.ts';
import { azureEndpoint } from '../../../src/providers/azure/api/endpoint.ts';
import { parseId } from '../../../src/providers/azure/ids.ts';
import { azure as provider } from '../../../src/providers/azure/index.ts';
import { EditableProfile } from '../../../src/providers/azure/profile.ts';
import { readLive } from '../../../src/providers/azure/read/live.ts';
import { planCourse } from '../../../src/providers/azure/repair/planner.ts';
import { stepsFor } from '../../../src/providers/azure/repair/steps.ts';
import { ARM } from './world.ts';

const mask = createMask(new Uint8Array(32));
const NOTHING = new EditableProfile();
const ids = profileIds('shop');
const some = (...values) => fc.subarray(values, { minLength: 1 });
const named = (names, value) => fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: [] });

const anyRoute = fc.record({
  pick: fc.nat(5),
  domains: fc.subarray([0, 1]),
  hasDefault: fc.boolean(),
  ruleSets: fc.subarray(['A', 'B']),
  patternsToMatch: some('/*', '/api/*', '/img/*'),
  supportedProtocols: some('Http', 'Https'),
});

const anyProfile = fc
  .record({
    groups: named(
      ['g1', 'g2'],
      named(['o1', 'o2'], fc.record({ isOn: fc.boolean(), weight: fc.integer({ min: 1, max: 3 }) })),
    ),
    ruleSets: named(['A', 'B'], named(['R1', 'R2'], fc.nat(5))),
    endpoints: named(['e1', 'e2'], named(['r1', 'r2', 'r3'], anyRoute)),
    unused: fc.subarray(['e1-0', 'e2-1']),
    covered: fc.subarray(['e1', 'e2', 'e1-0', 'e1-1', 'e2-0']),
  })
  .map(declarationOf);

/** Drops whatever would make the profile invalid. Each domain belongs to one endpoint. */
function declarationOf({ groups, ruleSets, endpoints, unused, covered }) {
  const each = (object, change) =>
    Object.fromEntries(
      Object.entries(object).flatMap(([key, value]) => [change(value, key) ?? []].flat().map((one) => [key, one])),
    );
  const usable = Object.keys(groups).filter((name) => Object.values(groups[name]).some(({ isOn }) => isOn));
  const domains = new Set(unused);
  const routed = each(endpoints, (routes, endpoint) => {
    const claimed = new Set();
    return each(routes, ({ pick, hasDefault, ...route }) => {
      const own = route.domains.map((index) => `${endpoint}-${index}`);
      const hosts = hasDefault || own.length === 0 ? [...own, endpoint] : own;
      const claims = hosts.flatMap((host) =>
        route.patternsToMatch.flatMap((path) => route.supportedProtocols.map((protocol) => host + path + protocol)),
      );
      if (usable.length === 0 || claims.some((claim) => claimed.has(claim))) return undefined;
      for (const claim of claims) claimed.add(claim);
      for (const domain of own) domains.add(domain);
      return {
        ...route,
        domains: own,
        originGroup: usable[pick % usable.length],
        ruleSets: route.ruleSets.filter((name) => name in ruleSets),
        linkToDefaultDomain: hosts.includes(endpoint) ? 'Enabled' : 'Disabled',
      };
    });
  });
  const rerouting = (pick) => ({
    actions: [
      usable[pick]
        ? action('RouteConfigurationOverride', {
            originGroupOverride: {
              originGroup: { id: ids.originGroup(usable[pick]) },
              forwardingProtocol: 'HttpsOnly',
            },
          })
        : action('UrlRewrite', { sourcePattern: '/', destination: `/v${pick}/` }),
    ],
  });
  const policy = {
    domains: covered.filter((name) => domains.has(name)),
    endpoints: covered.filter((name) => name in routed),
  };
  return {
    name: 'shop',
    domains: Object.fromEntries([...domains].map((name) => [name, { hostName: `${name}.example.com` }])),
    originGroups: each(groups, (origins) => ({
      origins: each(origins, ({ isOn, weight }) => ({
        hostName: 'origin.example.com',
        weight,
        enabledState: isOn ? 'Enabled' : 'Disabled',
      })),
    })),
    ruleSets: each(ruleSets, (rules) => each(rules, rerouting)),
    endpoints: routed,
    policy: policy.domains.length + policy.endpoints.length > 0 ? policy : undefined,
  };
}

function simulate({ policy, ...declaration }) {
  const clock = createManualClock();
  const azure = createAzureSimulator({ clock, partnersMs: 20_000 });
  const waf = azure.account.createWafPolicy({ name: 'waf' });
  azure.account.createProfile({ ...declaration, securityPolicies: policy && { edge: { waf, ...policy } } });
  const transport = { fetch: azure.fetch, clock };
  const connectionContext = {
    environment: { DRIFTLINE_AZURE_TOKEN: azure.token, DRIFTLINE_AZURE_URL: ARM },
    transport,
    mask,
  };
  const client = new ArmClient(new Gateway(azureEndpoint(connectionContext), transport).reader('repair'), ARM);
  const read = async () => (await readLive(parseId(ids.id), { client, declared: NOTHING, mask })).parts;

  async function carryOut(moves) {
    const runner = provider.connect(connectionContext).stepRunner();
    const journal = [];
    for (const step of stepsFor(moves, { mask, declared: NOTHING, live: { parts: NOTHING } })) {
      const intent = resolveIntent(step.intent, journal);
      if (step.wait) while ((await runner.probe(intent)).result !== 'done') clock.advance(10_000);
      else journal.push({ step: step.id, ...(await send(runner, intent)) });
    }
  }

  function send(runner, intent) {
    return runner.send(intent, NO_ANSWERS).catch((error) => {
      if (!(error instanceof StepGoesOn)) throw error;
      clock.advance(error.pauseMs);
      return send(runner, intent);
    });
  }
  return { read, carryOut };
}

/** Without what Azure chooses, and what a repair keeps as it is. */
function comparable(parts) {
  return parts.all.map(({ id, fields }) => [
    id.key,
    { ...fields.entries, rule_set_order: undefined, ...(id.kind === 'endpoint' && { host_name: undefined }) },
  ]);
}

async function travel(from, to) {
  const live = simulate(from);
  const target = await simulate(to).read();
  const course = planCourse(await live.read(), target);
  if (course.obstacle) return course;
  await live.carryOut(course.moves);
  expect(comparable(await live.read())).toEqual(comparable(target));
  return course;
}

const isOn = (part) => part?.fields.entries.link_to_default_domain === true;

it('reaches any valid target by steps that the service accepts', { timeout: 120_000 }, async () => {
  let detours = 0;
  await fc.assert(
    fc.asyncProperty(anyProfile, anyProfile, async (from, to) => {
      const { moves, obstacle } = await travel(from, to);
      expect(obstacle).toBeUndefined();
      for (const move of moves.filter(({ isDetour }) => isDetour)) {
        detours++;
        if (isOn(move.to)) expect(isOn(moves.findLast(({ id }) => id.key === move.id.key).to)).toBe(true);
      }
    }),
    { seed: 7, numRuns: 60 },
  );
  expect(detours).toBeGreaterThan(0);
});

const routesOn = (endpoints) => ({
  name: 'shop',
  domains: { a: { hostName: 'a.example.com' }, b: { hostName: 'b.example.com' }, c: { hostName: 'c.example.com' } },
  originGroups: { web: { origins: { only: 'origin.example.com' } } },
  endpoints,
});
const route = (...domains) => ({ originGroup: 'web', domains });

it('lets two routes trade their only domains', async () => {
  const { moves } = await travel(
    routesOn({ e1: { r1: route('a'), r2: route('b') } }),
    routesOn({ e1: { r1: route('b'), r2: route('a') } }),
  );
  expect(moves.map(({ id, isDetour = false }) => [id.name, isDetour])).toEqual([
    ['r1', true],
    ['r2', false],
    ['r1', false],
  ]);
});

it('moves domains between endpoints, and explains a trade that would need a default domain', async () => {
  const between = (first, second) => routesOn({ e1: { r1: route(...first) }, e2: { r2: route(...second) } });
  expect((await travel(between(['a', 'c'], ['b']), between(['b', 'c'], ['a']))).moves).toHaveLength(3);
  expect((await travel(between(['a'], ['b']), between(['b'], ['a']))).obstacle).toContain('only one endpoint');
});

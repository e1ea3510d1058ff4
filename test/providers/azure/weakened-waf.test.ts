import { expect, test } from 'vitest';
import { profileResources } from '../../../mocks/azure/terraform.ts';
import { createAzureWorld, references } from './world.ts';

const NOT_BLOCKING = 'azure/waf-not-blocking';
const UNPROTECTED = 'azure/domain-in-no-security-policy';

const severities = ({ report }, wanted) =>
  report.resources.flatMap(({ findings }) =>
    findings.flatMap(({ rule, severity }) => (rule === wanted ? severity : [])),
  );

function setPolicy({ account, ids, live }, settings) {
  account.force(ids.waf, { policySettings: { ...live(ids.waf).policySettings, ...settings } });
}

const WEAKENINGS = [{ mode: 'Detection' }, { enabledState: 'Disabled' }];

test.each(WEAKENINGS)('a WAF that was always %j is a choice', async (settings) => {
  const world = await createAzureWorld();
  setPolicy(world, settings);
  world.record();
  const view = await world.scan(world.ids.waf.toLowerCase());
  expect([severities(view, NOT_BLOCKING), view.outcomes]).toEqual([['info'], []]);
});

test.each(WEAKENINGS)(
  'a WAF that became %j stays a problem after a refresh, until it is restored',
  async (settings) => {
    const world = await createAzureWorld();
    const waf = world.ids.waf.toLowerCase();
    await world.scan();
    setPolicy(world, settings);
    await world.scan();
    world.record();
    expect(severities(await world.scan(waf), NOT_BLOCKING)).toEqual(['high']);
    expect((await world.repair('restore', undefined, waf)).status).toBe('succeeded');
    expect((await world.scan(waf)).outcomes).toEqual(['repaired', 'repaired']);
  },
);

test.each([
  [{ mode: 'Detection' }, NOT_BLOCKING],
  [{ enabledState: 'Disabled' }, 'azure/domain-without-waf'],
])('a WAF that no state has and is %j is told on its profile', async (settings, rule) => {
  const found = [];
  for (const wasGood of [false, true]) {
    const world = await createAzureWorld();
    world.writeState(profileResources(world.account, world.ids.id));
    const mend = world.azure.faults.on({ path: /firewallPolicies\//i }).respond(403);
    if (wasGood) mend();
    await world.scan();
    if (!wasGood) mend();
    setPolicy(world, settings);
    found.push(...severities(await world.scan(), rule));
  }
  expect(found).toEqual(['info', 'high']);
});

function deletePolicies({ account, resources }) {
  const policies = resources().filter(({ type }) => type.endsWith('security_policy'));
  for (const { instances } of policies) account.delete(instances[0].attributes.id);
}

test('a domain that loses its WAF stays a problem once a refresh drops the security policy', async () => {
  const world = await createAzureWorld();
  await world.scan();
  deletePolicies(world);
  expect(severities(await world.scan(), UNPROTECTED)).toEqual([]);
  world.record();
  expect(severities(await world.scan(), UNPROTECTED)).toContain('high');
});

test('a profile that never had a WAF shows nothing, even when a domain gets its first route', async () => {
  const world = await createAzureWorld();
  const { account, ids, live } = world;
  deletePolicies(world);
  world.record();
  expect(severities(await world.scan(), UNPROTECTED)).toEqual([]);
  const route = ids.route('main', 'site');
  account.force(route, { customDomains: [...live(route).customDomains, ...references(ids.domain('spare'))] });
  world.record();
  expect(severities(await world.scan(), UNPROTECTED)).toEqual([]);
});

test('a domain that must be validated again is a problem', async () => {
  const world = await createAzureWorld();
  world.account.force(world.ids.domain('www'), { domainValidationState: 'PendingRevalidation' });
  expect(severities(await world.scan(), 'azure/domain-needs-revalidation')).toEqual(['high']);
});
